"""Labelled texts as the lines of the kind of file that a name asks for."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from senti.data.sentences import Sentence, json_line
from senti.data.spreadsheet import as_text
from senti.data.tables import TABLES
from senti.errors import SentiError

Lines = Callable[[Iterable[Sentence]], Iterator[str]]


def delimited(separator: str, sentences: Iterable[Sentence]) -> Iterator[str]:
    yield separator.join(["text", "label"])
    for sentence in sentences:
        line = io.StringIO()
        csv.writer(line, delimiter=separator, lineterminator="").writerow(
            map(as_text, sentence[:2])
        )
        yield line.getvalue()


def json_lines(sentences: Iterable[Sentence]) -> Iterator[str]:
    return (json_line(sentence).decode().rstrip() for sentence in sentences)


def plain(sentences: Iterable[Sentence]) -> Iterator[str]:
    return (sentence.text for sentence in sentences)


KINDS: dict[str, Lines] = {
    ".csv": partial(delimited, ","),
    ".tsv": partial(delimited, "\t"),
    ".jsonl": json_lines,
    ".ndjson": json_lines,
}


def lines_for(suffix: str) -> Lines:
    if suffix in TABLES and suffix not in KINDS:
        raise SentiError(f"cannot write {suffix}; name a .txt, .csv, .tsv or .jsonl file")
    return KINDS.get(suffix, plain)
