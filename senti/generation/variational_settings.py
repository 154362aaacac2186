from typing import ClassVar

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from senti.settings import Share, Strict


class VariationalSettings(Strict):
    measures: ClassVar[list[str]] = ["held_out"]  # for the KL term

    min_count: PositiveInt = 2
    hidden_size: PositiveInt = 300
    encoder_size: PositiveInt = 64
    latent_size: PositiveInt = 16
    head_size: int = Field(320, ge=3)
    dropout: Share = 0.3
    free_nats: NonNegativeFloat = 0.25  # the KL term that each latent dimension gets for nothing
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 4e-3
