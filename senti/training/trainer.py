"""Training as a series of named phases that can stop and go on at any step."""

import logging
import sys
import time
import zlib
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch import Tensor
from tqdm import tqdm

from senti.errors import SentiError
from senti.training.checkpoint import load_checkpoint, save_checkpoint

log = logging.getLogger(__name__)
CURVE_POINTS = 20  # in each phase


def state_of(parts: dict[str, Any]) -> dict[str, Any]:
    return {name: part.state_dict() for name, part in parts.items()}


class Trainer:
    """Counts steps, keeps the training curve, and saves and restores all state.

    On resuming, a method's `train` runs again from its first line: each phase gets its parts back
    as it left them, and yields only the steps that it has not yet taken.
    """

    def __init__(
        self,
        seed: int = 0,
        device: str | torch.device = "cpu",
        checkpoint: Path | None = None,
        key: str = "",
        interval: float = 60,
    ) -> None:
        self.seed, self.device = seed, torch.device(device)
        self.checkpoint, self.key, self.interval = checkpoint, key, interval
        self.stop_requested = False
        self.phase = ""
        self.saved_at = time.monotonic()
        self.saved = (load_checkpoint(checkpoint, key) if checkpoint else None) or {}
        self.done: dict[str, int] = self.saved.get("done", {})
        self.states: dict[str, dict[str, Any]] = self.saved.get("states", {})
        self.curve: list[str] = self.saved.get("curve", [])
        self.recent: dict[str, list[float]] = self.saved.get("recent", {})
        self.samples: dict[str, Tensor] = self.saved.get("samples", {})
        for line in self.curve:
            log.info(line)
        torch.manual_seed(seed)

    def steps(self, phase: str, count: int, **parts: Any) -> Iterator[int]:
        """The steps left of `phase`. `parts` are all it changes, each with a `state_dict`."""
        self.phase, start = phase, self.done.get(phase, 0)
        if start:
            self.restore(parts)
        if 0 < start < count:
            log.info("resuming %s at step %d of %d", phase, start, count)
        bar = tqdm(range(start, count), phase, count, leave=False, initial=start, disable=None)
        for step in bar:
            yield step
            self.done[phase] = step + 1
            if (step + 1) * CURVE_POINTS // count > step * CURVE_POINTS // count:
                bar.set_postfix_str(self.extend_curve(f"{phase} {step + 1}/{count}"))
            if self.stop_requested or time.monotonic() - self.saved_at >= self.interval:
                self.save(parts)
            if self.stop_requested:
                log.warning("stopped in %s at step %d; the next run goes on there", phase, step + 1)
                sys.exit(143)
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
