from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from senti.settings import Strict


class Settings(Strict):
    sentiment: Literal["memory", "label", "none"] = "memory"  # what tells the decoder the label
    min_count: PositiveInt = 4
    embedding_size: PositiveInt = 128
    hidden_size: PositiveInt = 300
    head_size: int = Field(512, ge=3)
    memory_size: PositiveInt = 60  # γ
    detector_size: PositiveInt = 64
    detector_epochs: PositiveInt = 1
    detector_sparsity: NonNegativeFloat = 0.07  # the weight of mean attention in its loss
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 2e-3
    epochs: PositiveInt = 2
    enough_accuracy: float = Field(85, ge=0, le=100)
