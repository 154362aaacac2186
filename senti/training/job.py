"""A training job from start to end, in the caller's process: from files to a model file."""

import hashlib
import json
import logging
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import torch

from senti import methods
from senti.errors import SentiError
from senti.files import keep, kept_name, second_name, sha256
from senti.settings import ClassifierSettings
from senti.training.devices import choose_device, own_random_numbers
from senti.training.model_file import Header, Model, read_model_file, save_model
from senti.training.trainer import Data, Progress, Trainer
from senti.wordlevel import classifier

log = logging.getLogger(__name__)
ONE_AT_A_TIME = threading.RLock()  # threads share torch's random numbers


@contextmanager
def signals_deferred(stop: threading.Event) -> Iterator[None]:
    """Ctrl-C and `kill` set `stop`, and reach the caller's own handlers once the block is over."""
    caught: list[int] = []

    def catch(number: int, _: object) -> None:
        caught.append(number)
        stop.set()

    may_catch = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGTERM, signal.SIGINT) if may_catch else ()
    handlers = {number: signal.signal(number, catch) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def torch_borrowed(device: torch.device, threads: int) -> Iterator[None]:
    with ONE_AT_A_TIME, own_random_numbers(device), torch.enable_grad(), ExitStack() as afterwards:
        afterwards.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(threads)
        yield


def run_training(
    train: Callable[[Data, Trainer], Model],
    recipe: Header,
    data: Data,
    output: Path,
    *,
    seed: int,
    code: str,  # a fingerprint of the code that trains
    libraries: Mapping[str, str] | None = None,  # versions, which only go on record
    device: str = "auto",
    interval: float = 60,  # seconds between checkpoints
    threads: int = 1,  # weights depend on the count
    progress: Callable[[Progress], None] | None = None,  # told of each step, in place of a bar
    stop: threading.Event | None = None,  # once set, a checkpoint is saved and Stopped is raised
) -> None:
    """Train and save a model, unless the last one at `output` was made in the same way."""
    recipe = recipe | {"seed": seed, "code": code}
    inputs = {name: sha256(path) for name, path in data.files.items()}
    identity = json.dumps([recipe, inputs, data.pretokenised], sort_keys=True)
    key = hashlib.sha256(identity.encode()).hexdigest()
    checkpoint = output.with_suffix(".checkpoint")

    header: Header = {}
    with suppress(SentiError):
        header, _ = read_model_file(kept_name(output))
    if header.get("key") == key:
        second_name(kept_name(output), output)
        output.touch()
        for line in [*header["curve"], "kept the model: code, settings and data are the same"]:
            log.info(line)
        checkpoint.unlink(missing_ok=True)
        return
    chosen, stop = choose_device(device), stop or threading.Event()
    with torch_borrowed(chosen, threads), signals_deferred(stop):
        trainer = Trainer(seed, chosen, checkpoint, key, interval, progress, stop)
        log.info("training on %s", chosen.type)
        model = train(data, trainer)
        model.remember(data.train)
        samples = {name: tokens.numpy() for name, tokens in trainer.samples.items()}
        record = {"key": key, "device": chosen.type, "curve": trainer.curve, "libraries": libraries}
        save_model(output, model, samples, **recipe, **record)
        keep(output)
        checkpoint.unlink(missing_ok=True)


def train_method(
    method: str, settings: Mapping[str, Any], data: Data, output: Path, **options: Any
) -> None:
    """Train a rewriter or a generator. `options` are those of `run_training`."""
    module = methods.module(method)
    checked = module.Settings(**settings)
    recipe = {"method": method, "settings": checked.model_dump()}
    run_training(partial(module.train, checked), recipe, data, output, **options)


def train_classifier(
    settings: ClassifierSettings, data: Data, output: Path, **options: Any
) -> None:
    """Train the filter classifier or the evaluator. `options` are those of `run_training`."""
    recipe = {"settings": settings.model_dump()}
    run_training(partial(classifier.train, settings), recipe, data, output, **options)
