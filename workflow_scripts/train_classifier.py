"""Train the filter classifier or the evaluator."""

from pathlib import Path

from pydantic import Json

from senti.settings import ClassifierSettings
from senti.training.job import Data, train_classifier
from senti.workflow.script import run


def main(
    settings: Json[ClassifierSettings],
    seed: int,
    code: str,
    files: dict[str, Path],
    pretokenised: bool,
    device: str,
    interval: float,
    output: Path,
) -> None:
    options = {"seed": seed, "code": code, "device": device, "interval": interval}
    train_classifier(settings, Data(files, pretokenised), output, **options)


if __name__ == "__main__":
    run(main)
