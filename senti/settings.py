"""The bases of settings classes, and the settings of the classifiers that every corpus has."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt

Share = Annotated[float, Field(ge=0, lt=1)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class MethodSettings(Strict):
    task: ClassVar[str]
    starts_from: ClassVar[str | None] = None  # the method whose model this one trains further
    measures: ClassVar[tuple[str, ...]] = ()  # metrics that it needs beyond those of its task

    def sources(self) -> dict[str, str]:
        """Files that it learns from beside the corpus: its own name for each, and the config's."""
        return {}


class RewriterSettings(MethodSettings):
    task = "transfer"


class GeneratorSettings(MethodSettings):
    task = "generation"


class ClassifierSettings(Strict):
    min_count: PositiveInt = 1
    max_tokens: PositiveInt = 64  # the rest of a longer sentence is not read
    embedding_size: PositiveInt = 128
    filters: PositiveInt = 100  # of each width
    dropout: Share = 0.5
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 1e-3
    epochs: PositiveInt = 6
