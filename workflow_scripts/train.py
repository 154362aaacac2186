"""Train one system on one corpus with one seed."""

from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Json

from senti import methods
from senti.training.job import Data, run_training
from senti.workflow.script import run


def main(
    method: str,
    settings: Json[Any],
    seed: int,
    code: str,
    files: dict[str, Path],
    pretokenised: bool,
    device: str,
    interval: float,
    output: Path,
) -> None:
    data = Data(files, pretokenised)
    checked = methods.module(method, "settings").Settings(**settings)
    train = partial(methods.module(method, "training").train, checked, data)
    recipe = {"method": method, "settings": settings, "seed": seed, "code": code}
    run_training(train, data, output, device, interval, **recipe)


if __name__ == "__main__":
    run(main)
