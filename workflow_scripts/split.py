"""Divide a corpus into training, validation and test sentences."""

import json
from pathlib import Path

from pydantic import Json

from senti.data.sentences import write_sentences
from senti.data.settings import Splitting
from senti.data.splits import split_corpus
from senti.files import write
from senti.workflow.script import run


def main(settings: Json[Splitting], files: Json[dict[str, Path]], outputs: dict[str, Path]) -> None:
    splits, counts = split_corpus(settings, files)
    for split, sentences in splits.items():
        write_sentences(outputs[split], sentences)
    sizes = {
        "unfiltered": len(splits["train"]),
        "valid": len(splits["valid"]),
        "test": len(splits["test"]),
    }
    write(outputs["counts"], json.dumps({**counts, **sizes}, indent=1))


if __name__ == "__main__":
    run(main)
