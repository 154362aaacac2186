"""Discriminators: what the GANs differ in most."""

from collections.abc import Callable, Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.generation.gan_settings import GANSettings
from senti.generation.rollouts import Penalty
from senti.wordlevel.cnn import TextCNN


def text_cnn(words: int, outputs: int, settings: GANSettings) -> TextCNN:
    sizes = settings.discriminator_size, settings.discriminator_filters
    return TextCNN(words, outputs, *sizes, dropout=0.5)


class Discriminator(nn.Module):
    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """`real` and `fake` hold a batch of sentences (batch, max_tokens) for each label."""
        raise NotImplementedError

    def penalty(self, label: int) -> Penalty:
        """How little a sentence is like a real one of `label`, by the present weights."""
        raise NotImplementedError


class MultiClass(Discriminator):
    """SentiGAN's: class i < k is "real, with label i", and class k is "generated"."""

    def __init__(self, words: int, k: int, settings: GANSettings) -> None:
        super().__init__()
        self.cnn = text_cnn(words, k + 1, settings)

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """Eq. 5: each class weighs the same, however many sentences it has."""
        classes = [*real, torch.cat(list(fake))]
        logits = self.cnn(torch.cat(classes)).split([len(sentences) for sentences in classes])
        return -torch.stack([F.log_softmax(x, 1)[:, i].mean() for i, x in enumerate(logits)]).sum()

    def penalty(self, label: int) -> Penalty:
        features = self.cnn.frozen_features()
        return lambda tokens: 1 - self.cnn.output(features(tokens)).float().softmax(1)[:, label]


class OnePerLabel(Discriminator):
    """Separate games, in which no discriminator sees another label's sentences."""

    def __init__(self, labels: int, make: Callable[[int], Discriminator]) -> None:
        super().__init__()
        self.judges = [make(label) for label in range(labels)]
        self.registered = nn.ModuleList(self.judges)

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        games = zip(self.judges, real, fake, strict=True)
        return torch.stack([judge.loss([r], [f]) for judge, r, f in games]).sum()

    def penalty(self, label: int) -> Penalty:
        return self.judges[label].penalty(0)
