"""Dividing a corpus so that no held-out sentence is ever trained on."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from senti.corpus.formats import NO_LABEL, Review, read_part
from senti.corpus.sentences import Sentence
from senti.corpus.settings import Split, Splitting
from senti.corpus.tokeniser import normalise
from senti.errors import SentiError


def identity(text: str) -> str:
    """Sentences that differ only in case or spacing are the same sentence."""
    return "".join(normalise(text).split())


def draw_split(review: Review, share: float) -> Split:
    """Decided by the text alone, so neither a seed nor the order of the file moves a review."""
    digest = hashlib.sha256("".join(identity(s.text) for s in review).encode()).digest()
    draw = int.from_bytes(digest[:8]) / 2**64
    return "test" if draw < share else "valid" if draw < 2 * share else "train"


def divide(
    reviews: Iterable[tuple[Review, Split | None]], share: float
) -> tuple[dict[Split, list[Sentence]], Counter[str]]:
    """The three splits, and how many sentences were read and dropped for each reason."""
    counts = Counter(read=0, no_label=0, no_text=0, held_out=0, repeated=0)
    found: dict[Split, list[tuple[Sentence, bool]]] = {"test": [], "valid": [], "train": []}
    for review, fixed in reviews:
        split = fixed or draw_split(review, share)
        for sentence in review:
            counts["read"] += 1
            if sentence.label == NO_LABEL:
                counts["no_label"] += 1
            elif not identity(sentence.text):
                counts["no_text"] += 1
            else:
                found[split].append((sentence, fixed in ("valid", "test")))

    owner: dict[str, Split] = {}
    splits: dict[Split, list[Sentence]] = {split: [] for split in found}
    for split, sentences in found.items():
        for sentence, published in sentences:
            key = identity(sentence.text)
            if published or key not in owner:  # a published held-out set stays whole
                owner.setdefault(key, split)
                splits[split].append(sentence)
            else:
                counts["repeated" if owner[key] == split else "held_out"] += 1
    return splits, counts


def check_labels(splits: Mapping[Split, Sequence[Sentence]]) -> None:
    for split, sentences in splits.items():
        if not sentences:
            raise SentiError(f"the corpus is empty or too small: its {split} split has no sentence")
    labels = {sentence.label for sentence in splits["train"]}
    for split, sentences in splits.items():
        if unknown := {sentence.label for sentence in sentences} - labels:
            raise SentiError(f"unknown label {min(unknown)!r}: in the {split} split, not in train")


def split_corpus(
    settings: Splitting, files: Mapping[str, Path]
) -> tuple[dict[Split, list[Sentence]], Counter[str]]:
    reviews = ((review, part.split) for part in settings.parts for review in read_part(part, files))
    splits, counts = divide(reviews, settings.held_out_share)
    check_labels(splits)
    return splits, counts
