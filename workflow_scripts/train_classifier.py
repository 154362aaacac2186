"""Train the filter classifier or the evaluator."""

from functools import partial
from pathlib import Path

from pydantic import Json

from senti.training.job import Data, run_training
from senti.wordlevel.classifier import train_classifier
from senti.wordlevel.classifier_settings import ClassifierSettings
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
    data = Data(files, pretokenised)
    train = partial(train_classifier, settings, data)
    recipe = {"settings": settings.model_dump(), "seed": seed, "code": code}
    run_training(train, data, output, device, interval, **recipe)


if __name__ == "__main__":
    run(main)
