"""Drop training sentences that are too long, or whose label the filter classifier doubts."""

import json
from pathlib import Path

from pydantic import Json

from senti.data.sentences import read_sentences, write_sentences
from senti.files import write
from senti.wordlevel.classifier import Classifier
from senti.wordlevel.filtering import filter_sentences
from senti.workflow.script import run


def main(
    files: dict[str, Path],
    max_tokens: Json[int | None],
    threshold: float,
    pretokenised: bool,
    outputs: dict[str, Path],
) -> None:
    sentences = read_sentences(files["unfiltered"])
    chances = [1.0] * len(sentences)
    if threshold:
        chances = Classifier.load(files["classifier"]).judge(sentences)[0].tolist()
    kept, counts = filter_sentences(sentences, chances, threshold, max_tokens, pretokenised)
    write_sentences(outputs["train"], kept)
    write(
        outputs["counts"], json.dumps(json.loads(files["counts"].read_bytes()) | counts, indent=1)
    )


if __name__ == "__main__":
    run(main)
