"""The ranker: a sentence is good if it is closer to real references than its rivals are."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.generation.discriminator import Discriminator, text_cnn
from senti.generation.rankgan.settings import Settings
from senti.generation.rollouts import Penalty


def rank(features: Tensor, rivals: Tensor, references: Tensor, gamma: float) -> Tensor:
    """Each sentence's softmax share (rows,) beside its rivals, averaged over the references."""
    own, others, references = (
        F.normalize(x.float(), dim=1) for x in (features, rivals, references)
    )
    competition = (gamma * others @ references.T).float().logsumexp(0)
    return ((gamma * own @ references.T).float() - competition).sigmoid().mean(1)


class Ranker(Discriminator):
    def __init__(self, words: int, real: Tensor, settings: Settings) -> None:
        super().__init__()
        self.cnn = text_cnn(words, settings.discriminator_filters, settings)
        self.real, self.settings = real, settings

    def draw_real(self, count: int) -> Tensor:
        return self.real[torch.randint(len(self.real), (count,))]

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """Real sentences should rank high among generated ones, and those low among real ones."""
        settings = self.settings
        groups = [real[0], fake[0], self.draw_real(settings.references)]
        ours, theirs, references = self.cnn(torch.cat(groups)).split([len(g) for g in groups])
        high = rank(ours, theirs[: settings.rivals], references, settings.gamma)
        low = rank(theirs, ours[: settings.rivals], references, settings.gamma)
        return low.log().mean() - high.log().mean()

    def penalty(self, label: int) -> Penalty:
        settings, features = self.settings, self.cnn.frozen_features()

        def embed(tokens: Tensor) -> Tensor:
            return self.cnn.output(features(tokens))

        rivals = embed(self.draw_real(settings.rivals))
        references = embed(self.draw_real(settings.references))
        return lambda tokens: 1 - rank(embed(tokens), rivals, references, settings.gamma)
