"""A corpus's training sentences, joined again into the reviews that they came from."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senti.data.formats import read_part
from senti.data.sentences import Sentence, read_sentences, write_sentences
from senti.data.settings import Part


def write_whole_reviews(
    files: Mapping[str, Path], output: Path, parts: list[dict[str, Any]]
) -> None:
    """`files` are the sources of `parts`, and `unfiltered`. Only its sentences get in."""
    training = {sentence[:2] for sentence in read_sentences(files["unfiltered"])}
    labels = {}
    for review in (one for part in parts for one in read_part(Part(**part), files)):
        if kept := [text for text, label, *_ in review if (text, label) in training]:
            labels["\n".join(kept)] = review[0].label  # not every sentence ends in a mark
    write_sentences(output, (Sentence(text, label) for text, label in labels.items()))
