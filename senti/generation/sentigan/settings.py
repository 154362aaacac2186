from typing import ClassVar, Literal

from senti.generation.gan_settings import GANSettings


class Settings(GANSettings):
    starts_from: ClassVar[str] = "rnnlm"

    mixture: bool = True  # one discriminator for all k labels; otherwise k = 1, once a label
    objective: Literal["log", "literal"] = "log"
