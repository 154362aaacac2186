"""A training job from start to end: its data, its checkpoint and its model file."""

import hashlib
import json
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from senti.data.sentences import Sentence, read_sentences
from senti.errors import SentiError
from senti.files import keep, kept_name, second_name, sha256
from senti.training.devices import choose_device
from senti.training.model_file import read_model_file, save_model
from senti.training.trainer import Trainer
from senti.wordlevel.language import Language
from senti.wordlevel.model import TextModel

log = logging.getLogger(__name__)


@dataclass
class Data:
    """All that a method may learn from."""

    files: dict[str, Path] = field(default_factory=dict)  # train, valid, classifier, start
    pretokenised: bool = False

    @cached_property
    def train(self) -> list[Sentence]:
        return read_sentences(self.files["train"])

    @cached_property
    def valid(self) -> list[Sentence]:
        return read_sentences(self.files["valid"])

    def language(self, min_count: int, max_tokens: int = 1024) -> Language:
        return Language.learn(self.train, self.pretokenised, min_count, max_tokens)


def run_training(
    train: Callable[[Trainer], TextModel],
    data: Data,
    output: Path,
    device: str,
    interval: float,
    **recipe: Any,
) -> None:
    """Train and save a model, unless the last one at `output` had the same `recipe` and data."""
    inputs = {name: sha256(path) for name, path in data.files.items()}
    identity = json.dumps([recipe, inputs, data.pretokenised], sort_keys=True)
    key = hashlib.sha256(identity.encode()).hexdigest()
    checkpoint = output.with_suffix(".checkpoint")

    header: dict[str, Any] = {}
    with suppress(SentiError):
        header, _ = read_model_file(kept_name(output))
    if header.get("key") == key:
        second_name(kept_name(output), output)
        output.touch()
        for line in [*header["curve"], "kept the model: code, settings and data are the same"]:
            log.info(line)
    else:
        trainer = Trainer(recipe["seed"], choose_device(device), checkpoint, key, interval)
        log.info("training on %s", trainer.device.type)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: setattr(trainer, "stop_requested", True))
        model = train(trainer)
        model.remember(data.train)
        record = {"key": key, "device": trainer.device.type, "curve": trainer.curve}
        save_model(output, model, trainer.samples, **recipe, **record)
        keep(output)
    checkpoint.unlink(missing_ok=True)
