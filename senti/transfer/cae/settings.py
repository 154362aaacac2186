from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from senti.settings import Share, Strict


class Settings(Strict):
    min_count: PositiveInt = 4
    embedding_size: PositiveInt = 128
    label_size: PositiveInt = 128  # of the state's part that holds the label
    content_size: PositiveInt = 64  # and of the part that holds the content
    head_size: int = Field(512, ge=3)
    dropout: Share = 0.3  # of the inputs
    filters: PositiveInt = 32  # of each width, in a discriminator
    temperature: PositiveFloat = 1.0  # of the Gumbel-softmax
    adversary_weight: NonNegativeFloat = 1.25
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 3e-3
    epochs: NonNegativeInt = 1  # of reconstruction alone
    adversarial_rate: PositiveFloat = 1e-3
    adversarial_steps: PositiveInt = 1200
    checks: PositiveInt = 10  # on validation data, during those steps
    enough_accuracy: float = Field(62, ge=0, le=100)
