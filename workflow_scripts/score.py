"""Measure one file of outputs by one measure."""

import json
from importlib import import_module
from pathlib import Path

from senti.data.sentences import read_sentences
from senti.files import write
from senti.metrics.inputs import Scoring
from senti.workflow.script import run


def main(
    measure: str, temperature: float, files: dict[str, Path], pretokenised: bool, output: Path
) -> None:
    job = Scoring(read_sentences(files["outputs"]), files, pretokenised, temperature)
    write(output, json.dumps(import_module(f"senti.metrics.{measure}").score(job)))


if __name__ == "__main__":
    run(main)
