"""Maximum likelihood, then a game against a discriminator that is told the label."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.generation.adversarial import Game
from senti.generation.cgan.model import Model
from senti.generation.cgan.settings import Settings
from senti.generation.discriminator import Discriminator, text_cnn
from senti.generation.generator import Generator
from senti.generation.objectives import log_penalty
from senti.generation.rollouts import Penalty
from senti.training.epochs import Batches, fit
from senti.training.job import Data
from senti.training.trainer import Trainer


class Conditional(Discriminator):
    """Output i is the logit of "real" for a sentence that is said to have label i."""

    def __init__(self, words: int, k: int, settings: Settings) -> None:
        super().__init__()
        self.cnn = text_cnn(words, k, settings)

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """Fakes are half generated sentences, and half real ones under a wrong label."""
        on_real, on_fake = self.cnn(torch.cat([*real, *fake])).unflatten(0, (2, len(real), -1))
        diagonal = torch.eye(len(real), dtype=torch.bool, device=on_real.device)
        own = diagonal[:, None].expand_as(on_real)
        errors = [F.softplus(x).mean() for x in (on_fake[own], on_real[~own]) if len(x)]
        return F.softplus(-on_real[own]).mean() + sum(errors) / len(errors)

    def penalty(self, label: int) -> Penalty:
        features = self.cnn.frozen_features()
        return lambda tokens: 1 - self.cnn.output(features(tokens))[:, label].float().sigmoid()


def train(settings: Settings, data: Data, trainer: Trainer) -> Generator:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
    tokens, labels = examples = model.examples(data.train)

    def loss(rows: Tensor) -> Tensor:
        return model.decoder.sentence_nll(tokens[rows], model.state(labels[rows])).mean()

    batches = Batches(torch.zeros(len(tokens)), settings.batch_size)
    fit(trainer, "likelihood", model, loss, batches, settings.epochs, settings.learning_rate, 0.3)
    discriminator = Conditional(len(model.language.words), len(model.language.labels), settings)
    return Game(model, discriminator, log_penalty, examples, settings, trainer).play()
