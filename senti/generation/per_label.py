"""Training a model for each label from one that has seen them all."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from senti.training.epochs import Batches, fit
from senti.training.trainer import Trainer
from senti.wordlevel.model import Examples


def fit_per_label(
    parts: nn.ModuleList,
    loss: Callable[[int, Tensor], Tensor],
    examples: Examples,
    schedule: Any,
    trainer: Trainer,
    after_epoch: Callable[[], None] | None = None,
) -> None:
    """`loss(label, tokens)` is that of `parts[label]` on a batch.

    `schedule` has shared_epochs, epochs, batch_size and learning_rate.
    """

    def fit_one(phase: str, label: int, tokens: Tensor, epochs: int, cooldown: float) -> None:
        # Lengths are mixed: batches of one length would leave the last one's mark on the samples.
        batches = Batches(torch.zeros(len(tokens)), schedule.batch_size)
        part, rate = parts[label], schedule.learning_rate

        def own_loss(rows: Tensor) -> Tensor:
            return loss(label, tokens[rows])

        fit(trainer, phase, part, own_loss, batches, epochs, rate, cooldown, after_epoch)

    fit_one("all labels", 0, examples.tokens, schedule.shared_epochs, cooldown=0)
    for part in parts[1:]:
        part.load_state_dict(parts[0].state_dict())
    for label in range(len(parts)):
        own = examples.tokens[examples.labels == label]
        fit_one(f"label {label}", label, own, schedule.epochs, cooldown=0.5)
