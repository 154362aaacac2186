"""Passes over a data set in shuffled batches, and keeping the best weights seen."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from senti.training.devices import mixed_precision
from senti.training.trainer import Trainer


class Batches:
    """Row numbers in batches that never mix `groups` (rows,), such as sentence lengths."""

    def __init__(self, groups: Tensor, size: int) -> None:
        keys = groups.cpu().numpy()
        self.groups = [np.flatnonzero(keys == key) for key in np.unique(keys)]
        self.size = size

    def __len__(self) -> int:
        return sum(-(-len(rows) // self.size) for rows in self.groups)

    def epoch(self, seed: int, number: int) -> list[Tensor]:
        rng = np.random.default_rng([seed, number])
        batches = [
            batch
            for rows in self.groups
            for batch in np.array_split(rng.permutation(rows), -(-len(rows) // self.size))
        ]
        return [torch.from_numpy(batches[i]) for i in rng.permutation(len(batches))]


class Best:
    """The weights that had the highest score. Scores are compared item by item."""

    def __init__(self, model: nn.Module) -> None:
        self.model = model
        self.kept: dict[str, Any] = {}

    def offer(self, *score: float) -> None:
        if not self.kept or score >= self.kept["score"]:
            self.kept = {"score": score, "weights": deepcopy(self.model.state_dict())}

    def restore(self) -> None:
        if self.kept:
            self.model.load_state_dict(self.kept["weights"])

    def state_dict(self) -> dict[str, Any]:
        return self.kept

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.kept = state


def passes(
    trainer: Trainer, phase: str, batches: Batches, epochs: int, **parts: Any
) -> Iterator[tuple[int, Tensor]]:
    """Each step left of `epochs` passes, with its rows. The order depends on the seed alone."""
    order: list[Tensor] = []
    length = len(batches)
    for step in trainer.steps(phase, epochs * length, **parts):
        epoch, position = divmod(step, length)
        if position == 0 or not order:
            order = batches.epoch(trainer.seed, epoch)
        yield step, order[position]


def fit(
    trainer: Trainer,
    phase: str,
    model: nn.Module,
    loss: Callable[[Tensor], Tensor],
    batches: Batches,
    epochs: int,
    learning_rate: float,
    cooldown: float = 0.0,
    after_epoch: Callable[[], tuple[float, ...] | None] | None = None,
) -> None:
    """Minimise `loss(rows)` with Adam, whose rate falls to zero over the last `cooldown` share.

    If `after_epoch` returns a score, the model ends with the weights that scored best.
    """
    optimiser = torch.optim.Adam(model.parameters(), learning_rate, fused=True)
    best, length = Best(model), len(batches)
    model.train()
    parts = {"model": model, "adam": optimiser, "best": best}
    for step, rows in passes(trainer, phase, batches, epochs, **parts):
        left = 1 - step / (epochs * length)
        share = left / cooldown if left < cooldown else 1
        optimiser.param_groups[0]["lr"] = learning_rate * share
        with mixed_precision(trainer.device):
            value = loss(rows)
        trainer.descend(optimiser, value)
        if after_epoch and (step + 1) % length == 0:
            model.eval()
            if (score := after_epoch()) is not None:
                best.offer(*score)
            model.train()
    best.restore()
    model.eval()
