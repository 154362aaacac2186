"""The settings that generators share. They stand apart so that reading them needs no torch."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from senti.settings import GeneratorSettings, Share


class LstmSettings(GeneratorSettings):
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


class GanSettings(GeneratorSettings):
    batch_size: PositiveInt = 64  # real sentences of each label, and as many fakes
    generator_batch: PositiveInt = 64
    rollouts: PositiveInt = 15  # N
    rounds: PositiveInt = 25
    generator_steps: PositiveInt = 1  # in a round
    discriminator_steps: PositiveInt = 2  # in a round
    optimiser: Literal["rmsprop", "adam"] = "adam"
    generator_rate: PositiveFloat = 5e-4
    likelihood_weight: NonNegativeFloat = 0.05  # of the MLE loss, added to the generator's
    discriminator_size: PositiveInt = 64  # of its embeddings
    discriminator_filters: PositiveInt = 100  # of each width
    discriminator_rate: PositiveFloat = 1e-3
    discriminator_pretraining: NonNegativeInt = 300  # steps
    curve_samples: NonNegativeInt = 0  # kept after every fifth round, for a learning curve


class VariationalSettings(GeneratorSettings):
    measures = ("held_out",)  # for the KL term

    min_count: PositiveInt = 2
    hidden_size: PositiveInt = 300
    encoder_size: PositiveInt = 64
    latent_size: PositiveInt = 16
    head_size: int = Field(320, ge=3)
    dropout: Share = 0.3
    free_nats: NonNegativeFloat = 0.25  # the KL term that each latent dimension gets for nothing
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 4e-3
