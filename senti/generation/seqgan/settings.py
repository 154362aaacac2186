from typing import ClassVar

from senti.generation.gan_settings import GANSettings


class Settings(GANSettings):
    starts_from: ClassVar[str] = "rnnlm"

    constant_reward: bool = False  # a control: the same loop with nothing to learn from
