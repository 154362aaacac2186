"""The reviser's settings. The defaults adapt `english` to a corpus."""

from typing import Self

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from senti.settings import RewriterSettings, Share


class Settings(RewriterSettings):
    base: str | None = None  # a BART model's name or folder; by default, the one of `english`
    teach: bool = False  # the base from the start, as any other base is, and leave `english` aside

    # What a base is taught
    written_passes: NonNegativeInt = 2  # over the model-written pairs; with 0, it never sees one
    films: tuple[str, str] | None = None  # sources: reviews, and people's revisions of them
    opinions: str | None = None  # a source of lines such as `1 text`, for the critic
    rank: PositiveInt = 24
    learning_rate: PositiveFloat = 6e-4
    batch_size: PositiveInt = 32

    # How it adapts to a corpus
    sentences: NonNegativeInt = 8000  # 0 leaves it as it is
    adaptation_rate: PositiveFloat = 2e-4
    validation_sentences: PositiveInt = 600

    # How it rewrites
    beams: PositiveInt = 5
    least_confidence: Share = 0.5  # in any one sentence; under it, the whole text is `unsure`

    @model_validator(mode="after")
    def has_something_to_learn_from(self) -> Self:
        if not self.written_passes and not (self.teach and self.films):
            raise ValueError("to do without the written pairs, set teach and give films")
        return self

    def sources(self) -> dict[str, str]:
        films, revised = self.films or (None, None)
        named = {"films": films, "revised_films": revised, "opinions": self.opinions}
        return {key: name for key, name in named.items() if name and (self.teach or self.base)}
