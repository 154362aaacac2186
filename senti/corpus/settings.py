"""The files of a corpus, and how they are cut."""

from typing import Literal, Self

from pydantic import Field, model_validator

from senti.settings import Share, Strict

Split = Literal["train", "valid", "test"]


class Reference(Strict):
    source: str
    encoding: str = "utf-8"


class Part(Strict):
    """One file of a corpus. Without `split`, it is divided by a hash of each review's text."""

    source: str
    format: Literal["lines", "numbered", "beer", "beer_dump", "jsonl"]
    encoding: str = "utf-8"
    split: Split | None = None
    label: str | None = None
    references: list[Reference] = Field(default_factory=list)

    @model_validator(mode="after")
    def lines_have_a_label(self) -> Self:
        if (self.format == "lines") != (self.label is not None):
            raise ValueError("the format 'lines' needs a label, and no other format takes one")
        return self


class Splitting(Strict):
    parts: list[Part] = Field(min_length=1)
    pretokenised: bool = False
    held_out_share: Share = Field(0.1, gt=0, lt=0.5)  # for validation, and again for testing
