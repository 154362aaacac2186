"""Measure one file of outputs by one metric."""

import json
from importlib import import_module
from pathlib import Path

from senti.corpus.sentences import read_sentences
from senti.files import write
from senti.metrics.inputs import Scoring
from senti.pipeline.script import run


def main(metric: str, files: dict[str, Path], pretokenised: bool, output: Path) -> None:
    job = Scoring(read_sentences(files["outputs"]), files, pretokenised)
    write(output, json.dumps(import_module(f"senti.metrics.{metric}").score(job), indent=1))


if __name__ == "__main__":
    run(main)
