"""Train the detector, freeze it, and teach the auto-encoder to restore what it masks."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.training.epochs import Batches, fit
from senti.training.job import Data
from senti.training.trainer import Trainer
from senti.transfer.selection import validation_score
from senti.transfer.smae.detector import Detector
from senti.transfer.smae.model import Model
from senti.transfer.smae.settings import Settings
from senti.wordlevel.model import Examples


def fit_detector(model: Model, examples: Examples, trainer: Trainer) -> None:
    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        weights, logits = model.detector(tokens)
        return F.cross_entropy(logits, labels) + settings.detector_sparsity * weights.mean()

    settings: Settings = model.settings
    batches = Batches(examples.lengths, settings.batch_size)
    epochs, rate = settings.detector_epochs, settings.learning_rate
    fit(trainer, "detector", model.detector, loss, batches, epochs, rate)


def mark_emotional(detector: Detector, examples: Examples) -> Tensor:
    """â for the whole corpus (sentences, max_tokens), worked out once."""
    marks = torch.zeros_like(examples.tokens, dtype=torch.bool)
    for rows in Batches(examples.lengths, 1024).epoch(0, 0):
        tokens = examples.take(rows).tokens
        marks[rows, : tokens.shape[1]] = detector.emotional(tokens)
    return marks


def fit_autoencoder(
    model: Model,
    examples: Examples,
    marks: Tensor,
    trainer: Trainer,
    validate: Callable[[], tuple[float, float]] | None = None,
) -> None:
    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        return model.loss(tokens, marks[rows, : tokens.shape[1]], int(labels[0]))

    settings: Settings = model.settings
    # One length needs no padding, and one label writes to one memory.
    groups = examples.lengths * len(model.language.labels) + examples.labels
    batches = Batches(groups, settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "auto-encoder", model, loss, batches, epochs, rate, 0.3, validate)


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
    examples = model.examples(data.train)
    fit_detector(model, examples, trainer)
    validate = validation_score(model, data, trainer, settings.enough_accuracy)
    fit_autoencoder(model, examples, mark_emotional(model.detector, examples), trainer, validate)
    return model
