from typing import ClassVar

from pydantic import PositiveFloat, PositiveInt

from senti.generation.gan_settings import GANSettings


class Settings(GANSettings):
    starts_from: ClassVar[str] = "rnnlm"

    gamma: PositiveFloat = 8.0  # how sharply relevance decides rank
    references: PositiveInt = 16
    rivals: PositiveInt = 4  # the size of the comparison set
