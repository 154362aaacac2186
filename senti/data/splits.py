"""Dividing a corpus so that no held-out sentence is ever trained on."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from senti.data.formats import NO_LABEL, Review, read_part
from senti.data.privacy import has_contact
from senti.data.sentences import Sentence
from senti.data.settings import Split, Splitting
from senti.errors import SentiError


def identity(text: str) -> str:
    """Sentences that differ only in case or spacing are the same sentence."""
    return "".join(text.lower().replace("’", "'").split())


def draw_split(review: Review, share: float) -> Split:
    """Decided by the text alone, so neither a seed nor the order of the file moves a review."""
    digest = hashlib.sha256("".join(identity(s.text) for s in review).encode()).digest()
    draw = int.from_bytes(digest[:8]) / 2**64
    return "test" if draw < share else "valid" if draw < 2 * share else "train"


def fault(sentence: Sentence, settings: Splitting) -> str | None:
    if sentence.label == NO_LABEL:
        return "no_label"
    if not any(map(str.isalnum, sentence.text)):
        return "no_text"
    if settings.longest and len(sentence.text.split()) > settings.longest:
        return "over_longest"
    return "contact_details" if has_contact(sentence.text) else None


def sampled_down(sentences: list[Sentence], most: int) -> list[Sentence]:
    room, kept = Counter[str](), []
    for row in random.Random(0).sample(range(len(sentences)), len(sentences)):
        room[sentences[row].label] += 1
        if room[sentences[row].label] <= most:
            kept.append(row)
    return [sentences[row] for row in sorted(kept)]


def divide(
    reviews: Iterable[tuple[Review, Split | None]], settings: Splitting
) -> tuple[dict[Split, list[Sentence]], Counter[str]]:
    """The three splits, and how many sentences were read and dropped for each reason."""
    counts = Counter(read=0, no_label=0, no_text=0, contact_details=0, held_out=0, repeated=0)
    found: dict[Split, list[tuple[Sentence, bool]]] = {"test": [], "valid": [], "train": []}
    for review, fixed in reviews:
        split = fixed or draw_split(review, settings.held_out_share)
        published = fixed in ("valid", "test")
        counts["read"] += len(review)
        for sentence in review:
            reason = fault(sentence, settings)
            if reason and not (published and sentence.label and sentence.text):
                counts[reason] += 1
            else:
                found[split].append((sentence, published))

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
    if most := settings.most_sentences:
        for split, kept in splits.items():
            splits[split] = sampled_down(kept, most if split == "train" else -(-most // 8))
            counts["over_most_sentences"] += len(kept) - len(splits[split])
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
    splits, counts = divide(reviews, settings)
    check_labels(splits)
    return splits, counts
