"""The one definition of the config. Rules read only what has passed it."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, field_validator

from senti.corpus.settings import Source, Splitting
from senti.nn.classifier_settings import ClassifierSettings
from senti.settings import Share, Strict

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
SourceName = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]
Task = Literal["transfer", "generation"]


class Corpus(Splitting):
    tasks: list[Task] = Field(default_factory=lambda: list[Task](["transfer", "generation"]))
    max_tokens: int = Field(15, ge=1, le=1024)
    filter_threshold: Share = 0.0
    classifier: ClassifierSettings = ClassifierSettings()
    note: str = ""  # for captions: how it differs from the paper's corpus

    def splitting(self) -> Splitting:
        return Splitting(**self.model_dump(include=set(Splitting.model_fields)))

    def sources(self) -> list[str]:
        return [file.source for part in self.parts for file in (part, *part.references)]


class Sampling(Strict):
    samples: PositiveInt = 5000  # of each label
    temperature: PositiveFloat = 1.0


class System(Strict):
    method: str | None = None
    like: str | None = None  # a system whose entry this one changes
    start_from: str | None = None
    corpora: list[str] | None = None  # by default, every corpus that has the method's task
    settings: dict[str, Any] = Field(default_factory=dict)
    per_corpus: dict[str, dict[str, Any]] = Field(default_factory=dict)
    sampling: dict[str, Any] = Field(default_factory=dict)


class Build(Strict):
    corpora: list[str] = Field(min_length=1)
    systems: list[str] | None = Field(None, min_length=1)  # by default, all


class Config(Strict):
    results: str = Field(pattern=r"^[^{}]+$")
    seeds: list[Annotated[int, Field(ge=0, lt=2**31)]] = Field(min_length=1)
    device: Literal["auto", "cpu", "cuda"]
    checkpoint_seconds: NonNegativeFloat = 60
    demo_sentences: PositiveInt = 6000
    build: Build
    sampling: Sampling = Sampling()
    sweep: dict[str, dict[str, Annotated[list[Any], Field(min_length=1)]]] = Field(default_factory=dict)
    sources: dict[SourceName, Source]
    corpora: dict[Name, Corpus]
    systems: dict[Name, System]

    @field_validator("seeds")
    @classmethod
    def seeds_differ(cls, seeds: list[int]) -> list[int]:
        if len(set(seeds)) < len(seeds):
            raise ValueError("a seed is given twice")
        return seeds
