"""The one definition of the config. Rules read only what has passed it."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from senti import methods
from senti.data.settings import Part, Splitting
from senti.metrics import Task
from senti.report.layout import Claim, Help
from senti.settings import ClassifierSettings, Share, Strict

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
Nested = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]
Values = Annotated[list[Any], Field(min_length=1)]


class Source(Strict):
    """A file that is here (`path`), is made (`make`), or is downloaded (`url`, a checksum)."""

    path: str | None = None
    make: Literal["demo_corpus", "demo_oracle", "oracle_samples"] | None = None
    size: PositiveInt = 1  # of what is made: sentences, or an oracle's words
    oracle: str | None = None  # the source that oracle_samples draws from
    url: str | None = None
    sha256: str | None = Field(None, pattern="^[0-9a-f]{64}$")
    git_blob: str | None = Field(None, pattern="^[0-9a-f]{40}$")  # where no SHA-256 is known

    @model_validator(mode="after")
    def has_an_origin(self) -> Self:
        if not (self.path or self.make or (self.url and (self.sha256 or self.git_blob))):
            raise ValueError("give a path, or a url and its sha256")
        if (self.make == "oracle_samples") != (self.oracle is not None):
            raise ValueError("oracle_samples needs an oracle, and nothing else takes one")
        return self


class Corpus(Splitting):
    tasks: list[Task] = Field(default_factory=lambda: list[Task](["transfer", "generation"]))
    max_tokens: int | None = Field(None, ge=1, le=1024)  # by default, to suit the sentences
    filter_threshold: Share | None = None  # by default, to suit the classifier
    classifier: ClassifierSettings = ClassifierSettings()
    oracle: str | None = None  # for the task `oracle`: the source that holds its weights
    more_parts: list[Part] = Field(default_factory=list)  # for a config that is merged in
    controls: bool = False  # systems that cheat, on the leaderboard; they write English
    note: str = ""  # for captions: how it differs from the paper's corpus

    @model_validator(mode="after")
    def oracle_is_named(self) -> Self:
        if ("oracle" in self.tasks) != (self.oracle is not None):
            raise ValueError("the task oracle and the key oracle go together")
        return self

    def splitting(self) -> Splitting:
        values = self.model_dump(include=set(Splitting.model_fields))
        return Splitting.model_validate(values | {"parts": self.parts + self.more_parts})

    def sources(self) -> list[str]:
        parts = self.parts + self.more_parts
        return [p.source for p in parts] + [r.source for p in parts for r in p.references]


class Sampling(Strict):
    samples: PositiveInt = 5000  # of each label
    temperature: PositiveFloat = 1.0
    filtered: bool = False  # as `senti generate` gives them, and not raw


class Judging(Strict):
    by_sentence: bool = False  # a text's score is the mean of its sentences'
    required: bool = True  # else scores go without the judges where a model cannot be fetched


class System(Strict):
    method: str | None = None
    like: str | None = None  # a system whose entry this one changes
    start_from: str | None = None
    tasks: list[Task] | None = None  # by default, the method's
    corpora: list[str] | None = None  # by default, all that have one of those tasks
    most_seeds: PositiveInt | None = None  # it runs only the first so many of `seeds`
    control: bool | None = None  # in no table but those that name it
    uses: list[Help] | None = None
    settings: dict[str, Any] = Field(default_factory=dict)
    per_corpus: dict[str, dict[str, Any]] = Field(default_factory=dict)
    sampling: dict[str, Any] = Field(default_factory=dict)


class Released(Strict):
    """Someone else's rewrites of a corpus's test sentences, line for line."""

    corpus: str
    files: dict[str, str]  # for each label of the sources, a name under `sources` or a path
    uses: list[Help] = Field(default_factory=list)


class Table(Strict):
    title: str
    caption: str = ""
    kind: Literal[
        "summary", "leaderboard", "examples", "errors", "differences", "claims", "verdict",
        "reading",
    ] = "summary"  # fmt: skip
    tasks: list[Task]
    systems: list[str] = Field(default_factory=lambda: ["*"])  # "*" is all that are no control
    corpora: list[str] | None = None  # by default, all that are built
    metrics: list[str] | None = None  # by default, all
    validation: bool = False
    against: list[str] = Field(default_factory=list)  # rows that a leaderboard subtracts from each

    @property
    def quotes_text(self) -> bool:
        return self.kind not in ("summary", "leaderboard", "differences", "claims", "verdict")


class Figure(Strict):
    kind: Literal["perplexity", "learning_curves", "temperature", "leaderboard"]
    table: str  # whose runs it draws


class Revised(Strict):
    """The sources of reviews, and of people's revisions of them to the other label."""

    train: str
    revisions: str
    test: str
    revised_test: str


class Setting(Strict):
    """What a classifier of the augmentation experiment learns from, and is tested on."""

    title: str
    sizes: dict[Literal["negative", "positive"], PositiveInt] = Field(min_length=2)  # of a draw
    corpus: str | None = None
    revised: Revised | None = None
    metric: Literal["macro_f1", "accuracy"] = "macro_f1"  # that is shown; the CSV file has both

    @model_validator(mode="after")
    def has_one_origin(self) -> Self:
        if (self.corpus is None) == (self.revised is None):
            raise ValueError("give either corpus or revised")
        return self


class Augmentation(Strict):
    BASELINES: ClassVar = ("nothing", "class_weights", "eda")
    OTHERS: ClassVar = ("english", "augment", "augment_unweighted", "more_real", "human")

    draws: list[Annotated[int, Field(ge=0, lt=2**31)]] = Field(min_length=1)
    rows: list[str]  # beside the baselines: methods, and any of OTHERS
    settings: dict[Name, Setting]
    build: list[str] | None = Field(None, min_length=1)  # settings; by default, all
    validation: bool = False  # in place of the test sets
    methods: dict[str, dict[str, Any]] = Field(default_factory=dict)  # each one's settings
    caption: str = ""

    @model_validator(mode="after")
    def names_are_known(self) -> Self:
        known = [*self.BASELINES, *self.OTHERS, *methods.names()]
        unknown = {*self.rows} - {*known} | {*self.methods} - {*methods.names()}
        if unknown := unknown | {*self.built()} - {*self.settings}:
            raise ValueError(f"there is no row, method or setting {min(unknown)!r}")
        for method, settings in self.methods.items():
            methods.settings_class(method)(**settings)
        if len(set(self.draws)) < len(self.draws):
            raise ValueError("a draw is given twice")
        if "prompted_lm" in self.methods:
            raise ValueError("prompted_lm is the generator of `senti augment`, and is set there")
        return self

    def built(self) -> list[str]:
        return self.build or list(self.settings)

    def all_rows(self) -> list[str]:
        return list(dict.fromkeys([*self.BASELINES, *self.rows]))

    def trained(self) -> list[str]:
        """The methods that a draw trains."""
        rows = ["prompted_lm" if row.startswith("augment") else row for row in self.rows]
        own = [row for row in rows if row in methods.names()]
        starts = [methods.settings_class(method).starts_from for method in own]
        return sorted({*own, *filter(None, starts)})


class Build(Strict):
    corpora: list[str] = Field(min_length=1)
    systems: list[str] | None = Field(None, min_length=1)  # by default, all
    tables: list[str] | None = Field(None, min_length=1)  # of the default target; by default, all


class Config(Strict):
    results: str = Field(pattern=r"^[^{}]+$")
    seeds: list[Annotated[int, Field(ge=0, lt=2**31)]] = Field(min_length=1)
    device: Literal["auto", "cpu", "cuda"]
    checkpoint_seconds: NonNegativeFloat
    archive_text: bool = False  # of your own corpora
    judges: bool = True  # the pretrained ones, for English
    judging: Judging = Judging()
    ratings: str = "ratings"  # the folder of rating rounds, which no build writes to
    title: str = "SMAE and SentiGAN, rebuilt"  # of report.html
    build: Build
    sampling: Sampling = Sampling()
    sweep: dict[str, dict[str, Values]] = Field(default_factory=dict)
    sources: dict[Nested, Source]
    corpora: dict[Name, Corpus]
    systems: dict[Name, System]
    released: dict[Name, Released] = Field(default_factory=dict)
    claims: dict[Name, Claim] = Field(default_factory=dict)
    augmentation: Augmentation
    tables: dict[Nested, Table]
    figures: dict[Nested, Figure]
    published: dict[str, dict[str, dict[str, float]]]  # by corpus, system and metric

    @model_validator(mode="before")
    @classmethod
    def under_todays_names(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Archives of format 1 hold a config in which `judges` is called `second_judges`."""
        values = dict(values)
        if "second_judges" in values:
            values["judges"] = values.pop("second_judges")
        return values

    @field_validator("corpora")
    @classmethod
    def own_corpora_are_private(
        cls, corpora: dict[str, Corpus], known: ValidationInfo
    ) -> dict[str, Corpus]:
        public = {name for name, s in known.data.get("sources", {}).items() if s.url or s.make}

        def is_own(part: Part) -> bool:
            is_published = part.source in public or part.format in ("beer", "beer_dump")
            return part.format == "reviews" or not is_published

        for name, corpus in corpora.items():
            if corpus.private is None:
                private = any(map(is_own, corpus.parts + corpus.more_parts))
                corpora[name] = corpus.model_copy(update={"private": private})
        return corpora

    @field_validator("seeds")
    @classmethod
    def seeds_differ(cls, seeds: list[int]) -> list[int]:
        if len(set(seeds)) < len(seeds):
            raise ValueError("a seed is given twice")
        return seeds
