"""The record that corpora and outputs are made of, and its JSON Lines file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from senti.files import atomic

SIDES = NEGATIVE, POSITIVE = "negative", "positive"
OPPOSITE = {NEGATIVE: POSITIVE, POSITIVE: NEGATIVE}


class Sentence(NamedTuple):
    text: str
    label: str
    source: str | None = None  # what a rewrite was made from
    references: Sequence[str] | None = None  # human rewrites of a test sentence


def read_sentences(path: Path) -> list[Sentence]:
    with path.open(encoding="utf-8") as lines:
        return [Sentence(**json.loads(line)) for line in lines]


def json_line(record: Sentence | Mapping[str, object]) -> bytes:
    fields = record._asdict() if isinstance(record, Sentence) else record
    given = {key: value for key, value in fields.items() if value is not None}
    return json.dumps(given, ensure_ascii=False).encode() + b"\n"


def write_sentences(path: Path, sentences: Iterable[Sentence]) -> None:
    with atomic(path) as stream:
        stream.writelines(map(json_line, sentences))


def next_labels(labels: Iterable[str]) -> dict[str, str]:
    """The label that each is rewritten to: its opposite if it has one, or else the next."""
    ordered = sorted(set(labels))
    following = dict(zip(ordered, ordered[1:] + ordered[:1], strict=True))
    return following | OPPOSITE if OPPOSITE.keys() <= following.keys() else following
