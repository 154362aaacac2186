"""S-VAE: the semi-supervised model M2 of Kingma et al. 2014.

Known labels condition the VAE, and hidden ones are summed over by q(y | x).
"""

import torch
import torch.nn.functional as F
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.classifier import TextCNN
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.generator import SentenceVAE, VariationalSettings, WordGenerator
from senti.wordlevel.language import Language


class Settings(VariationalSettings):
    label_size: PositiveInt = 32
    labelled_share: float = Field(1.0, gt=0, le=1)  # the other sentences' labels are hidden
    classifier_weight: PositiveFloat = 10.0
    epochs: PositiveInt = 16


class Svae(WordGenerator):
    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        k, size = len(language.labels), settings.encoder_size
        self.vae = SentenceVAE(language, settings, settings.label_size)
        self.label_vectors = nn.Embedding(k, settings.label_size)
        self.classifier = TextCNN(len(language.words), k, size, size, dropout=0.5)  # q(y | x)

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        labels = torch.full([count], label, device=self.device)
        return self.vae.decoder, self.vae.prior_state(self.label_vectors(labels))

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        return {"kl": self.vae(tokens, self.label_vectors(torch.full_like(tokens[:, 0], label)))[1]}


def unlabelled_bound(bounds: Tensor, logits: Tensor) -> Tensor:
    """Σ_y q(y|x) L(x, y) − H(q), from L and the classifier's logits, both (batch, labels)."""
    log_q = logits.log_softmax(1)
    return (log_q.exp() * (bounds + log_q)).sum(1)


def train(settings: Settings, data: Data, trainer: Trainer) -> Svae:
    model = Svae.untrained(settings, data, trainer)
    tokens, labels = model.examples(data.train)
    known = torch.rand(len(tokens)) < settings.labelled_share

    def bound(rows: Tensor, said: Tensor) -> Tensor:
        value, kl = model.vae(tokens[rows], model.label_vectors(said))
        trainer.record(kl=kl.mean())
        return value

    def loss(rows: Tensor) -> Tensor:
        logits = model.classifier(tokens[rows])
        if known[rows[0]]:
            error = F.cross_entropy(logits, labels[rows])
            return bound(rows, labels[rows]).mean() + settings.classifier_weight * error
        each = [bound(rows, torch.full_like(labels[rows], y)) for y in range(logits.shape[1])]
        return unlabelled_bound(torch.stack(each, 1), logits).mean()

    batches, rate = Batches(known, settings.batch_size), settings.learning_rate
    fit(trainer, "bound", model, loss, batches, settings.epochs, rate, cooldown=0.3)
    return model
