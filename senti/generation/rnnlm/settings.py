from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from senti.settings import Share, Strict


class Settings(Strict):
    min_count: PositiveInt = 2
    hidden_size: PositiveInt = 300  # and the size of the embeddings
    head_size: int = Field(320, ge=3)
    tied: bool = True
    dropout: Share = 0.3
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 4e-3
    shared_epochs: NonNegativeInt = 8  # on all labels, before each gets its own copy
    epochs: PositiveInt = 9
    curve_samples: NonNegativeInt = 0  # kept after each epoch, for a learning curve
