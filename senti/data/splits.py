"""Dividing a corpus so that no held-out sentence is ever trained on."""

import gc
import hashlib
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from senti.data.formats import NO_LABEL, Review, read_part
from senti.data.privacy import has_contact, private_sentences
from senti.data.sentences import Sentence
from senti.data.settings import Split, Splitting
from senti.errors import SentiError

Splits = dict[Split, list[Sentence]]
Numbered = tuple[int, Sentence]  # with the number of its review


def identity(text: str) -> str:
    """Sentences that differ only in case or spacing are the same sentence."""
    return "".join(text.lower().replace("’", "'").split())


def draw_split(identities: list[str], share: float) -> Split:
    """Decided by the text alone, so neither a seed nor the order of the file moves a review."""
    draw = int.from_bytes(hashlib.sha256("".join(identities).encode()).digest()[:8]) / 2**64
    return "test" if draw < share else "valid" if draw < 2 * share else "train"


def fault(sentence: Sentence, settings: Splitting) -> str | None:
    if sentence.label == NO_LABEL:
        return "no_label"
    if not any(map(str.isalnum, sentence.text)):
        return "no_text"
    if settings.longest and len(sentence.text.split()) > settings.longest:
        return "over_longest"
    return "contact_details" if settings.private is False and has_contact(sentence.text) else None


def sampled_down(sentences: list[Numbered], most: int) -> list[Numbered]:
    room, kept = Counter[str](), []
    for row in random.Random(0).sample(range(len(sentences)), len(sentences)):
        label = sentences[row][1].label
        room[label] += 1
        if room[label] <= most:
            kept.append(row)
    return [sentences[row] for row in sorted(kept)]


def distinct(
    reviews: Iterable[tuple[Review, Split | None]], settings: Splitting, counts: Counter[str]
) -> dict[Split, list[Numbered]]:
    """Each sentence once: in the test split if it is ever there, or else in validation."""
    given = settings.given_splits()
    found: dict[Split, list[tuple[str, Numbered]]] = {"test": [], "valid": [], "train": []}
    for number, (review, fixed) in enumerate(reviews):
        identities = [identity(sentence.text) for sentence in review]
        split = fixed or draw_split(identities, settings.held_out_share)
        split = "train" if split in given and not fixed else split
        counts["read"] += len(review)
        for key, sentence in zip(identities, review, strict=True):
            reason = fault(sentence, settings)
            if reason and not (split in given and sentence.label and sentence.text):
                counts[reason] += 1
            else:
                found[split].append((key, (number, sentence)))

    owner: dict[str, Split] = {}
    splits: dict[Split, list[Numbered]] = {split: [] for split in found}
    for split, sentences in found.items():
        for key, numbered in sentences:
            if split in given or key not in owner:
                owner.setdefault(key, split)
                splits[split].append(numbered)
            else:
                counts["repeated" if owner[key] == split else "held_out"] += 1
    return splits


@contextmanager
def collector_paused() -> Iterator[None]:
    """Sentences form no cycles, and searching them for one would take a quarter of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@collector_paused()
def divide(
    reviews: Iterable[tuple[Review, Split | None]], settings: Splitting
) -> tuple[Splits, Counter[str]]:
    """The three splits, and how many sentences were read and dropped for each reason."""
    counts = Counter(read=0, no_label=0, no_text=0, contact_details=0, held_out=0, repeated=0)
    found = distinct(reviews, settings, counts)
    drawn = [split for split in found if split not in settings.given_splits()]
    if most := settings.most_sentences:
        for split in drawn:
            kept = sampled_down(found[split], most if split == "train" else math.ceil(most / 8))
            counts["over_most_sentences"] += len(found[split]) - len(kept)
            found[split] = kept
    # Last, on what a model would see: so the time is bounded, and a repeat is no second witness.
    if settings.private is not False:
        texts = defaultdict(list)
        for number, sentence in chain.from_iterable(found[split] for split in drawn):
            texts[number].append(sentence.text)
        private = private_sentences(list(texts.values()))
        counts.update(private.values())
        for split in drawn:
            found[split] = [(n, s) for n, s in found[split] if s.text not in private]
    return {split: [sentence for _, sentence in own] for split, own in found.items()}, counts


def check_labels(splits: Mapping[Split, Sequence[Sentence]]) -> None:
    for split, sentences in splits.items():
        if not sentences:
            raise SentiError(f"the corpus is empty or too small: its {split} split has no sentence")
    labels = {sentence.label for sentence in splits["train"]}
    for split, sentences in splits.items():
        if unknown := {sentence.label for sentence in sentences} - labels:
            raise SentiError(f"unknown label {min(unknown)!r}: in the {split} split, not in train")


def split_corpus(settings: Splitting, files: Mapping[str, Path]) -> tuple[Splits, Counter[str]]:
    reviews = ((review, part.split) for part in settings.parts for review in read_part(part, files))
    splits, counts = divide(reviews, settings)
    check_labels(splits)
    return splits, counts
