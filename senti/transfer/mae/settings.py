from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from senti.settings import Strict


class Settings(Strict):
    min_count: PositiveInt = 4
    embedding_size: PositiveInt = 128
    hidden_size: PositiveInt = 192
    head_size: int = Field(512, ge=3)
    code_size: PositiveInt = 80  # wider keeps more content and flips fewer sentences
    adversary_weight: NonNegativeFloat = 1.0
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 3e-3
    epochs: PositiveInt = 2
    enough_accuracy: float = Field(56, ge=0, le=100)
