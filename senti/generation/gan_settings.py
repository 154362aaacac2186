from typing import Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from senti.settings import Strict


class GANSettings(Strict):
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
