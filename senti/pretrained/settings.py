"""Settings that the generators on a pretrained language model share."""

from pydantic import Field, NonNegativeFloat, PositiveInt

from senti.settings import GeneratorSettings, Share, Strict


class PromptedSettings(GeneratorSettings):
    whole_reviews: bool = False  # learn from those, in place of the corpus's short sentences


class Writing(Strict):
    """How a model writes. Its file keeps these."""

    rank: PositiveInt = 16
    longest: int = Field(48, ge=8, le=1024)  # subwords of a text
    least_share: Share = 0.02  # of the likeliest subword's probability, for another to be drawn
    careful_share: Share = 0.1  # the same, for texts that are handed out
    repeat_penalty: NonNegativeFloat = 3  # on the logit of a word that a text already has
    unlikely_share: Share = 0.3  # of each batch, which is not handed out
    least_confidence: Share = 0.88  # of the critic, in a text that is handed out
