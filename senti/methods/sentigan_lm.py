"""SentiGAN (Wang and Wan 2018) on a pretrained generator.

One discriminator has k + 1 classes (Eq. 5), and the generator minimises the penalty V = 1 − D_i
(Eq. 1 to 3). A sample's own ending is its one roll-out, so all its subwords share one V.
docs/methods/sentigan_lm.md has the other departures from the paper.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from scipy import sparse
from scipy.special import logit
from torch import Tensor

from senti.generating import Wish, words
from senti.pretrained.critic import word_features
from senti.pretrained.generator import PromptedGenerator
from senti.pretrained.language_model import LanguageModel, Line
from senti.pretrained.passages import clear_passages
from senti.pretrained.settings import PromptedSettings
from senti.training.model_file import load_model
from senti.training.trainer import Batches, Data, Trainer

FOLDS = 3
CLEAR = 0.85  # the critic's least confidence in a real passage
WORDS_WEIGHT = 3  # with less, the discriminator misses the phrases that samples overuse
TINY = 0.01


class Settings(PromptedSettings):
    starts_from = "prompted_lm"

    rounds: PositiveInt = 6
    samples: int = Field(256, ge=FOLDS)  # in a round, of all labels together
    real: int = Field(300, ge=FOLDS)  # passages of a label that the discriminator sees
    anchor: NonNegativeFloat = 0.02  # the weight of the KL divergence from the start
    batch_size: PositiveInt = 12
    learning_rate: PositiveFloat = 7e-5


class SentiGanLm(PromptedGenerator):
    pass


def features(texts: Sequence[str], chances: np.ndarray) -> sparse.csr_matrix:
    """What the discriminator reads: the critic's view of each label, the length and the words."""
    lengths = np.log1p([[len(words(text))] for text in texts])
    return sparse.hstack(
        [logit(chances.clip(TINY, 1 - TINY)), lengths, WORDS_WEIGHT * word_features(texts)]
    ).tocsr()


def discriminated(real: Sequence[sparse.csr_matrix], generated: sparse.csr_matrix) -> np.ndarray:
    """Eq. 5: D (generated, k + 1). Class i < k is "real, with label i", and k is "generated".

    A logistic regression is fitted afresh, and judges only samples that it was not fitted to.
    """
    from sklearn.linear_model import LogisticRegression  # sampling starts sooner without it
    from sklearn.model_selection import cross_val_predict

    groups = [*real, generated]
    classes = np.repeat(range(len(groups)), [group.shape[0] for group in groups])
    discriminator = LogisticRegression(class_weight="balanced", max_iter=300)
    everything = sparse.vstack(groups)
    d = cross_val_predict(discriminator, everything, classes, cv=FOLDS, method="predict_proba")
    return d[classes == len(real)]


def penalty_loss(log_g: Tensor, log_start: Tensor, penalty: Tensor, anchor: float) -> Tensor:
    """Σ log G · (V + anchor · log (G / G_start)), from (rows, length) twice and V (rows,).

    Its gradient is that of the expected penalty, plus `anchor` times the KL divergence.
    """
    log_g, log_start = log_g.sum(1), log_start.sum(1)
    return (log_g * (penalty + anchor * (log_g.detach() - log_start))).sum()


@dataclass
class Game:
    """Algorithm 1's two players. `start` lends the model that learns its prompts and its critic."""

    start: PromptedGenerator
    model: LanguageModel
    real: list[sparse.csr_matrix]  # for each label

    def penalised(self, count: int, rng: random.Random) -> tuple[Sequence[Line], np.ndarray]:
        """`count` samples of each label, and their V (labels, count). A faulty one has V = 1."""
        start, labels = self.start, range(len(self.real))
        least_share = start.writing.least_share
        drawn = (start.drawn(self.model, Wish(label), count, least_share, rng) for label in labels)
        texts, lines = zip(*chain(*drawn), strict=True)
        d = discriminated(self.real, features(texts, start.critic.chances(texts)))
        d_own = d[range(len(texts)), np.repeat(labels, count)]
        return lines, 1 - np.where(start.faultless(texts), d_own, 0).reshape(-1, count)  # Eq. 3


def train(settings: Settings, data: Data, trainer: Trainer) -> SentiGanLm:
    start: PromptedGenerator = load_model(data.files["start"])
    model, anchored = start.opened(trainer.device), start.opened(trainer.device).frozen()
    labels, rng = range(len(start.labels)), random.Random(trainer.seed)
    longest = start.writing.longest
    real = (
        clear_passages(data, start.critic, label, settings.real, CLEAR, model, longest, rng)
        for label in labels
    )
    game = Game(start, model, [features(*own) for own in real])
    optimiser = torch.optim.Adam(model.network.parameters(), settings.learning_rate, fused=True)
    for step in trainer.steps("adversarial", settings.rounds, model=model.network, adam=optimiser):
        rng.seed(f"{trainer.seed} {step}")
        lines, penalties = game.penalised(math.ceil(settings.samples / len(labels)), rng)
        centred = torch.tensor(penalties - penalties.mean(1, keepdims=True)).flatten().float()
        trainer.record(penalty=penalties.mean())
        batches = Batches(torch.tensor([line.length for line in lines]), settings.batch_size)
        for rows in batches.epoch(trainer.seed, step):
            batch = [lines[row] for row in rows]
            log_g, log_start = model.log_chances(batch), anchored.log_chances(batch)
            loss = penalty_loss(log_g, log_start, centred[rows].to(log_g), settings.anchor)
            trainer.descend(optimiser, loss / settings.batch_size)
    return SentiGanLm.rebuild(*replace(start, weights=model.weights()).saved(), "cpu")
