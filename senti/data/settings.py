"""The files of a corpus, and how they are cut."""

from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from senti.settings import Share, Strict

Split = Literal["train", "valid", "test"]
HELD_OUT: tuple[Split, ...] = ("test", "valid")


class Reference(Strict):
    source: str
    encoding: str = "utf-8"


class Reading(Strict):
    """How to read a file. All but the encoding are for review files, where they can be left out."""

    encoding: str = "utf-8"
    text_column: str | None = None
    label_column: str | None = None
    scale: str | None = None  # of ratings, as LOW-HIGH; or `classes`, if numbers are names


class Part(Reading):
    """One file of a corpus. Without `split`, it is divided by a hash of each review's text."""

    source: str  # a name under `sources`, or a path
    format: Literal["reviews", "lines", "numbered", "beer", "beer_dump", "jsonl"] = "reviews"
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
    private: bool | None = None  # by default, all but the papers' corpora and the built-in ones
    held_out_share: Share = Field(0.1, gt=0, lt=0.5)  # for validation, and again for testing
    longest: PositiveInt | None = None  # words; longer sentences are dropped as they are read
    most_sentences: PositiveInt | None = None  # of a label in a split; more are sampled down

    def given_splits(self) -> set[Split]:
        """The held-out splits that a part gives. They stay exactly as they are."""
        return {part.split for part in self.parts if part.split and part.split in HELD_OUT}
