"""Training as a series of named phases that can stop and go on at any step."""

import hashlib
import io
import logging
import math
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from senti.data.sentences import Sentence, read_sentences
from senti.errors import SentiError, Stopped
from senti.files import write
from senti.training.devices import CPU, mixed_precision

log = logging.getLogger(__name__)
DIGEST_BYTES = 32
CURVE_POINTS = 20  # in each phase


@dataclass
class Data:
    """All that a method may learn from."""

    files: dict[str, Path] = field(default_factory=dict)  # train, valid, classifier, start
    pretokenised: bool = False

    @cached_property
    def train(self) -> list[Sentence]:
        return read_sentences(self.files["train"]) if "train" in self.files else []

    @cached_property
    def valid(self) -> list[Sentence]:
        return read_sentences(self.files["valid"])


class Progress(NamedTuple):
    phase: str
    step: int
    steps: int
    seconds_left: float  # in this phase


def save_checkpoint(path: Path, key: str, state: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    torch.save({"key": key, **state}, buffer)
    write(path, hashlib.sha256(buffer.getbuffer()).digest() + buffer.getbuffer())


def load_checkpoint(path: Path | None, key: str) -> dict[str, Any]:
    """The saved state, if there is one that is whole and was made under `key`."""
    if not path or not path.exists():
        return {}
    content = path.read_bytes()
    digest, payload = content[:DIGEST_BYTES], content[DIGEST_BYTES:]
    if hashlib.sha256(payload).digest() != digest:
        log.warning("the checkpoint %s is damaged; training starts over", path.name)
        return {}
    state = torch.load(io.BytesIO(payload), map_location="cpu", weights_only=True)
    if state["key"] != key:
        log.warning("the checkpoint is from other code, settings or data; training starts over")
        return {}
    return state


def is_due(step: int, steps: int, times: int) -> bool:
    """Whether `step` ends one of `times` even parts of `steps`."""
    return (step + 1) * times // steps > step * times // steps


def state_of(parts: dict[str, Any]) -> dict[str, Any]:
    return {name: part.state_dict() for name, part in parts.items()}


@dataclass
class Trainer:
    """Counts steps, keeps the training curve, and saves and restores all state.

    On resuming, a method's `train` runs again from its first line: each phase gets its parts back
    as it left them, and yields only the steps that it has not yet taken.
    """

    seed: int = 0
    device: torch.device = CPU
    checkpoint: Path | None = None
    key: str = ""
    interval: float = 60
    progress: Callable[[Progress], None] | None = None
    stop: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.phase, self.saved_at = "", time.monotonic()
        self.saved = load_checkpoint(self.checkpoint, self.key)
        self.done: dict[str, int] = self.saved.get("done", {})
        self.states: dict[str, dict[str, Any]] = self.saved.get("states", {})
        self.curve: list[str] = self.saved.get("curve", [])
        self.recent: dict[str, list[float]] = self.saved.get("recent", {})
        self.samples: dict[str, Tensor] = self.saved.get("samples", {})
        for line in self.curve:
            log.info(line)
        torch.manual_seed(self.seed)

    def steps(self, phase: str, count: int, **parts: Any) -> Iterator[int]:
        """The steps left of `phase`. `parts` are all it changes, each with a `state_dict`."""
        self.phase, start = phase, self.done.get(phase, 0)
        if start:
            self.restore(parts)
        if 0 < start < count:
            log.info("resuming %s at step %d of %d", phase, start, count)
        shown = not self.progress and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        began = time.monotonic()
        bar = tqdm(range(start, count), phase, count, leave=False, initial=start, disable=not shown)
        for step in bar:
            yield step
            done = self.done[phase] = step + 1
            if self.progress:
                pace = (time.monotonic() - began) / (done - start)
                self.progress(Progress(phase, done, count, pace * (count - done)))
            if is_due(step, count, CURVE_POINTS):
                bar.set_postfix_str(self.extend_curve(f"{phase} {done}/{count}"))
            stopping = self.stop.is_set()
            if stopping or time.monotonic() - self.saved_at >= self.interval:
                self.save(parts)
            if stopping:
                log.warning("stopped in %s at step %d; the next run goes on there", phase, done)
                raise Stopped("training was stopped")
        self.states[phase] = deepcopy(state_of(parts))
        # What comes between phases must draw the same numbers whether or not this one was skipped.
        torch.manual_seed(zlib.crc32(f"{self.seed} {phase}".encode()))

    def descend(self, optimiser: torch.optim.Optimizer, loss: Tensor, name: str = "loss") -> None:
        """One step down `loss`, with the gradient's norm clipped at 5."""
        optimiser.zero_grad()
        loss.backward()
        parameters = [p for group in optimiser.param_groups for p in group["params"]]
        norm = torch.nn.utils.clip_grad_norm_(parameters, 5.0, foreach=True)
        if not (loss + norm).isfinite():
            raise SentiError(
                f"the {name} is not finite at step {self.done.get(self.phase, 0) + 1} of "
                f"{self.phase}; try a lower learning rate"
            )
        optimiser.step()
        self.record(**{name: loss.detach()})

    def record(self, **values: Tensor | float) -> None:
        for name, value in values.items():
            self.recent.setdefault(name, []).append(float(value))

    def extend_curve(self, position: str) -> str:
        means = " ".join(f"{name}={fmean(values):.4g}" for name, values in self.recent.items())
        self.recent.clear()
        self.curve.append(f"{position} {means}")
        log.info(self.curve[-1])
        return means

    def save(self, parts: dict[str, Any]) -> None:
        if self.checkpoint is None:
            return
        state = {
            "done": self.done,
            "curve": self.curve,
            "recent": self.recent,
            "samples": self.samples,
            "states": self.states | {self.phase: state_of(parts)},
            "random": torch.get_rng_state(),
            "cuda_random": torch.cuda.get_rng_state() if self.device.type == "cuda" else None,
        }
        save_checkpoint(self.checkpoint, self.key, state)
        self.saved_at = time.monotonic()

    def restore(self, parts: dict[str, Any]) -> None:
        for name, part in parts.items():
            part.load_state_dict(self.states[self.phase][name])
        torch.set_rng_state(self.saved["random"])
        if self.device.type == "cuda" and self.saved["cuda_random"] is not None:
            torch.cuda.set_rng_state(self.saved["cuda_random"])


class Batches:
    """Row numbers in batches that never mix `groups` (rows,), such as sentence lengths."""

    def __init__(self, groups: Tensor, size: int) -> None:
        keys = groups.cpu().numpy()
        self.groups = [np.flatnonzero(keys == key) for key in np.unique(keys)]
        self.size = size

    def __len__(self) -> int:
        return sum(math.ceil(len(rows) / self.size) for rows in self.groups)

    def epoch(self, seed: int, number: int) -> list[Tensor]:
        rng = np.random.default_rng([seed, number])
        batches = [
            batch
            for rows in self.groups
            for batch in np.array_split(rng.permutation(rows), math.ceil(len(rows) / self.size))
        ]
        return [torch.from_numpy(batches[i]) for i in rng.permutation(len(batches))]


class Best:
    """The weights that had the highest score."""

    def __init__(self, model: nn.Module) -> None:
        self.model = model
        self.kept: dict[str, Any] = {}

    def offer(self, score: float) -> None:
        if not self.kept or score >= self.kept["score"]:
            self.kept = {"score": score, "weights": deepcopy(self.model.state_dict())}

    def restore(self) -> None:
        if self.kept:
            self.model.load_state_dict(self.kept["weights"])

    def state_dict(self) -> dict[str, Any]:
        return self.kept

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.kept = state


def fit(
    trainer: Trainer,
    phase: str,
    model: nn.Module,
    loss: Callable[[Tensor], Tensor],
    batches: Batches,
    epochs: int,
    learning_rate: float,
    cooldown: float = 0.0,
    after_epoch: Callable[[], float | None] | None = None,
) -> None:
    """Minimise `loss(rows)` with Adam, whose rate falls to zero over the last `cooldown` share.

    If `after_epoch` returns a score, the model ends with the weights that scored best.
    """
    optimiser = torch.optim.Adam(model.parameters(), learning_rate, fused=True)
    best, length = Best(model), len(batches)
    model.train()
    order: list[Tensor] = []
    for step in trainer.steps(phase, epochs * length, model=model, adam=optimiser, best=best):
        epoch, position = divmod(step, length)
        if position == 0 or not order:
            order = batches.epoch(trainer.seed, epoch)
        left = 1 - step / (epochs * length)
        share = left / cooldown if left < cooldown else 1
        optimiser.param_groups[0]["lr"] = learning_rate * share
        with mixed_precision(trainer.device):
            value = loss(order[position])
        trainer.descend(optimiser, value)
        if after_epoch and position == length - 1:
            model.eval()
            if (score := after_epoch()) is not None:
                best.offer(score)
            model.train()
    best.restore()
    model.eval()
