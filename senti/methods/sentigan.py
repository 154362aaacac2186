"""SentiGAN: Wang and Wan 2018, Generating Sentimental Texts via Mixture Adversarial Networks.

k generators play against one discriminator of k + 1 classes. Generator i minimises the penalty V of
the tokens that it chooses (Eq. 1 and 2), where V is the mean of 1 − D_i over N roll-outs (Eq. 3).
The roll-outs and the loop (Algorithm 1) are those of every GAN here, in `wordlevel.adversarial`.
"""

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor

from senti.training.trainer import Data, Trainer
from senti.wordlevel.adversarial import (
    CnnJudge,
    Game,
    GanSettings,
    OnePerLabel,
    Penalty,
    log_penalty,
)
from senti.wordlevel.generator import LabelLstms


class Settings(GanSettings):
    starts_from = "rnnlm"

    mixture: bool = True  # one discriminator for all k labels; otherwise k = 1, once a label
    objective: Literal["log", "literal"] = "log"


class SentiGan(LabelLstms):
    """Eq. 4: G_i is an LSTM with a softmax over words, which starts from noise z."""


class MultiClass(CnnJudge):
    """Class i < k is "real, with label i", and class k is "generated"."""

    def __init__(self, words: int, k: int, settings: GanSettings) -> None:
        super().__init__(words, k + 1, settings)

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """Eq. 5: −E log D_k(generated) − Σ_i E log D_i(real of label i)."""
        classes = [*real, torch.cat(list(fake))]
        logits = self.cnn(torch.cat(classes)).split([len(sentences) for sentences in classes])
        return -torch.stack([x.log_softmax(1)[:, i].mean() for i, x in enumerate(logits)]).sum()

    def penalty(self, label: int) -> Penalty:
        """Eq. 3: 1 − D_i of a whole sentence."""
        logits = self.cnn.frozen()
        return lambda tokens: 1 - logits(tokens).float().softmax(1)[:, label]


def literal_penalty(log_g: Tensor, penalty: Tensor, mask: Tensor) -> Tensor:
    """Eq. 1 and 2 as printed: Σ G · V, from tensors (batch, length).

    On samples it flattens the distribution. The default is `log_penalty`: Σ log G · (V − mean V).
    """
    return (log_g.exp() * penalty).where(mask, 0).sum(1).mean()


def train(settings: Settings, data: Data, trainer: Trainer) -> SentiGan:
    model = SentiGan.load(data.files["start"], trainer.device)
    words, k = len(model.language.words), len(model.labels)
    discriminator = (
        MultiClass(words, k, settings)
        if settings.mixture
        else OnePerLabel(k, lambda _: MultiClass(words, 1, settings))
    )
    objective = log_penalty if settings.objective == "log" else literal_penalty
    Game(model, discriminator, objective, model.examples(data.train), settings, trainer).play()
    return model
