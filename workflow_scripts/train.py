"""Train one system on one corpus with one seed."""

from pathlib import Path
from typing import Any

from pydantic import Json

from senti.training.job import Data, train_method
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
    options = {"seed": seed, "code": code, "device": device, "interval": interval}
    train_method(method, settings, Data(files, pretokenised), output, **options)


if __name__ == "__main__":
    run(main)
