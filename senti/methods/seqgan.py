"""SeqGAN: Yu et al. 2017. A generator maximises log G times a binary discriminator's reward."""

from collections.abc import Sequence

import torch
from torch import Tensor

from senti.training.trainer import Data, Trainer
from senti.wordlevel.adversarial import CnnJudge, Game, GanSettings, OnePerLabel, Penalty, reward
from senti.wordlevel.generator import LabelLstms

REAL, GENERATED = 0, 1


class Settings(GanSettings):
    starts_from = "rnnlm"

    constant_reward: bool = False  # a control: the same loop with nothing to learn from


class SeqGan(LabelLstms):
    """RNNLM's generators, each trained further in a game of its own."""


class Binary(CnnJudge):
    """Its two outputs are REAL and GENERATED."""

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        on_real, on_fake = self.cnn(torch.cat([*real, *fake])).log_softmax(1).chunk(2)
        return -(on_real[:, REAL].mean() + on_fake[:, GENERATED].mean())

    def penalty(self, label: int) -> Penalty:
        logits = self.cnn.frozen()
        return lambda tokens: 1 - logits(tokens).float().softmax(1)[:, REAL]


def train(settings: Settings, data: Data, trainer: Trainer) -> SeqGan:
    model = SeqGan.load(data.files["start"], trainer.device)
    words, k = len(model.language.words), len(model.labels)
    judges = OnePerLabel(k, lambda _: Binary(words, 2, settings))
    discriminator = None if settings.constant_reward else judges
    Game(model, discriminator, reward, model.examples(data.train), settings, trainer).play()
    return model
