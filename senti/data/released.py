"""Rewrites of test sentences that no model here made."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from senti.data.formats import read_lines
from senti.data.sentences import Sentence, next_labels
from senti.errors import SentiError


def copies(sources: Sequence[Sentence]) -> list[Sentence]:
    target = next_labels(source.label for source in sources)
    return [Sentence(source.text, target[source.label], source.text) for source in sources]


def first_references(sources: Sequence[Sentence]) -> list[Sentence]:
    """Each keeps the other references, to be scored against."""
    return [
        copy._replace(text=references[0], references=references[1:])
        for copy, source in zip(copies(sources), sources, strict=True)
        for references in [source.references or [source.text]]
    ]


def from_files(sources: Sequence[Sentence], files: Mapping[str, Path]) -> list[Sentence]:
    """`files` has, for each label, one line for each source with that label."""
    outputs = copies(sources)
    for label in sorted({source.label for source in sources} | set(files)):
        rows = [row for row, source in enumerate(sources) if source.label == label]
        if not rows or label not in files:
            raise SentiError(f"the label {label!r} needs both test sentences and a file")
        lines = list(read_lines(files[label], "utf-8"))
        if len(lines) < len(rows) or any(lines[len(rows) :]):
            raise SentiError(
                f"{files[label]} has {len(lines)} lines for {len(rows)} {label} sentences"
            )
        for row, line in zip(rows, lines, strict=False):
            outputs[row] = outputs[row]._replace(text=line)
    return outputs
