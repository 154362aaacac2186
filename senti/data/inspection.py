"""What was read from a file, what was dropped, and whether it is enough to train on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from senti.data.privacy import KINDS
from senti.data.reviews import Reviews
from senti.data.settings import Part, Splitting
from senti.data.splits import divide
from senti.data.text import split_sentences

FEWEST_SENTENCES = 50  # of each label, in the training split
MOST_SENTENCES = 20_000  # likewise; more add time and little else
MOST_LABELS = 20
REASONS = {
    "no_text": "no text",
    "no_label": "no label",
    "middle_rating": "a rating that is neither negative nor positive",
    "stray_label": "a stray value for a label",
    "repeated_header": "the header again",
    "too_many_cells": "more cells than the other rows",
    "repeated": "a repeat",
    "held_out": "a repeat of a held-out sentence",
    "over_most_sentences": f"over the limit of {MOST_SENTENCES:,} for a label",
    "contact_details": "an e-mail address or a phone number",
    **KINDS,
}


@dataclass
class Inspection:
    reviews: Reviews
    private: bool = True

    def __post_init__(self) -> None:
        splitting = Splitting(
            parts=[Part(source="")], private=self.private, most_sentences=MOST_SENTENCES
        )
        self.splits, self.counts = divide(((r, None) for r in self.reviews.sentences()), splitting)
        self.labels = dict(
            sorted(Counter(review.label for review in self.reviews.labelled).items())
        )
        self.training = Counter(sentence.label for sentence in self.splits["train"])

    @cached_property
    def examples(self) -> dict[str, tuple[str, str]]:
        """For each label, a row's own label and its text, without any sentence that was dropped."""
        kept = {sentence.text for split in self.splits.values() for sentence in split}
        found = dict[str, tuple[str, str]]()
        for cell, review in zip(self.reviews.cells, self.reviews.labelled, strict=True):
            if review.label not in found or not found[review.label][1]:
                shown = filter(kept.__contains__, split_sentences(review.text))
                found[review.label] = cell, " ".join(shown)
        return found

    def obstacle(self) -> str | None:
        """Why nothing can be trained on this file."""
        if len(self.labels) < 2:
            found = (
                f"only the label {', '.join(self.labels)}" if self.labels else "no labelled text"
            )
            return f"it has {found}, and at least two labels are needed"
        if len(self.labels) > MOST_LABELS:
            return f"it has {len(self.labels)} labels, and the limit is {MOST_LABELS}"
        label = min(self.labels, key=lambda name: self.training[name])
        if self.training[label] < FEWEST_SENTENCES:
            return (
                f"too few sentences: {label} has {self.training[label]} to train on. "
                f"Each label needs at least {FEWEST_SENTENCES}, and a thousand for good results"
            )
        return None

    def summary(self) -> dict[str, Any]:
        return {
            "rows": self.reviews.rows,
            "text_column": self.reviews.text_column,
            "label_column": self.reviews.label_column,
            "labels": self.labels,
            "examples": {
                label: {"cell": cell, "text": text[:200]}
                for label, (cell, text) in sorted(self.examples.items())
            },
            "dropped": dict(sorted(self.reviews.dropped.items())),
            "sentences": self.counts["read"],
            "dropped_sentences": {k: n for k, n in self.counts.items() if n and k != "read"},
            "private": {kind: self.counts[kind] for kind in KINDS},
            "splits": {name: len(self.splits[name]) for name in reversed(self.splits)},
            "obstacle": self.obstacle(),
        }

    def lines(self) -> Iterator[str]:
        facts = self.summary()
        yield f"Text: column {facts['text_column']!r}"
        yield f"Labels: column {facts['label_column']!r} ({self.reviews.label_meaning})"
        yield f"{facts['rows']:>9,} rows"
        for label, count in self.labels.items():
            cell, text = self.examples[label]
            shown = text if len(text) <= 60 else f"{text[:57]}..."
            yield f"{count:>9,}   {label}, such as {cell!r}: {shown!r}"
        yield from (
            f"{count:>9,}   dropped: {REASONS[why]}" for why, count in facts["dropped"].items()
        )
        yield f"{facts['sentences']:>9,} sentences"
        yield from (f"{count:>9,}   {name}" for name, count in facts["splits"].items())
        yield from (
            f"{n:>9,}   dropped: {REASONS[why]}" for why, n in facts["dropped_sentences"].items()
        )
