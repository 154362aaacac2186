"""RankGAN: Lin et al. 2017, Adversarial Ranking for Language Generation.

A sentence is good if it is closer to real references than its rivals are.
"""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor

from senti.training.trainer import Data, Trainer
from senti.wordlevel.adversarial import CnnJudge, Game, GanSettings, OnePerLabel, Penalty, reward
from senti.wordlevel.generator import LabelLstms


class Settings(GanSettings):
    starts_from = "rnnlm"

    gamma: PositiveFloat = 8.0  # how sharply relevance decides rank
    references: PositiveInt = 16
    rivals: PositiveInt = 4  # the size of the comparison set


class RankGan(LabelLstms):
    """RNNLM's generators, each trained further against a ranker of its own."""


def rank(features: Tensor, rivals: Tensor, references: Tensor, gamma: float) -> Tensor:
    """Each sentence's softmax share (rows,) beside its rivals, averaged over the references."""
    own, others, references = (
        F.normalize(x.float(), dim=1) for x in (features, rivals, references)
    )
    competition = (gamma * others @ references.T).float().logsumexp(0)
    return ((gamma * own @ references.T).float() - competition).sigmoid().mean(1)


class Ranker(CnnJudge):
    def __init__(self, words: int, real: Tensor, settings: Settings) -> None:
        super().__init__(words, settings.discriminator_filters, settings)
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
        settings, embed = self.settings, self.cnn.frozen()
        rivals = embed(self.draw_real(settings.rivals))
        references = embed(self.draw_real(settings.references))
        return lambda tokens: 1 - rank(embed(tokens), rivals, references, settings.gamma)


def train(settings: Settings, data: Data, trainer: Trainer) -> RankGan:
    model = RankGan.load(data.files["start"], trainer.device)
    words, k = len(model.language.words), len(model.labels)
    tokens, labels = examples = model.examples(data.train)
    rankers = OnePerLabel(k, lambda label: Ranker(words, tokens[labels == label], settings))
    Game(model, rankers, reward, examples, settings, trainer).play()
    return model
