from pydantic import Field, PositiveFloat, PositiveInt

from senti.generation.gan_settings import GANSettings
from senti.settings import Share


class Settings(GANSettings):
    min_count: PositiveInt = 2
    hidden_size: PositiveInt = 300
    label_size: PositiveInt = 32
    head_size: int = Field(320, ge=3)
    dropout: Share = 0.3
    learning_rate: PositiveFloat = 4e-3  # of pre-training
    epochs: PositiveInt = 16
