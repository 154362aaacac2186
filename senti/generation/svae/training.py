"""M2's bound: known labels condition the VAE, and hidden ones are summed over by q(y | x)."""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.generation.svae.model import Model
from senti.generation.svae.settings import Settings
from senti.training.epochs import Batches, fit
from senti.training.job import Data
from senti.training.trainer import Trainer


def unlabelled_bound(bounds: Tensor, logits: Tensor) -> Tensor:
    """Σ_y q(y|x) L(x, y) − H(q), from L and the classifier's logits, both (batch, labels)."""
    log_q = logits.log_softmax(1)
    return (log_q.exp() * (bounds + log_q)).sum(1)


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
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

    batches = Batches(known, settings.batch_size)
    fit(trainer, "bound", model, loss, batches, settings.epochs, settings.learning_rate, 0.3)
    return model
