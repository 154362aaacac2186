"""Making new rows: reviews turned sentence by sentence, and samples of a generator."""

import logging
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from tqdm import tqdm

from senti import methods
from senti.data.privacy import private_sentences
from senti.data.sentences import Sentence, next_labels, write_sentences
from senti.data.splits import identity
from senti.data.spreadsheet import FORMULA_STARTS
from senti.data.text import split_sentences
from senti.generating import Exhausted, Generator
from senti.methods.reviser import Reviser
from senti.rewriting import Revision, Rewriter, chunks
from senti.settings import ClassifierSettings
from senti.training.model_file import load_model

log = logging.getLogger(__name__)
# A reviser's confidence is that a rewrite is flawless. A classifier learns from a clumsy one too,
# but a review with only such sentences has the wrong label too often.
LEAST_CONFIDENCE, SURE = 0.1, 0.5
LONGEST_REVIEW = 10_000  # characters; a longer one is given to no model
CHUNK_CHARACTERS = 10_000  # that are rewritten at a time, so that progress shows


def progress(task: str, total: int) -> tqdm:
    pause = 0.3 if sys.stderr.isatty() else 20
    return tqdm(desc=task, total=total, delay=3, leave=False, mininterval=pause, miniters=1)


def within(reviews: Iterable[Sentence], characters: int) -> list[Sentence]:
    """The first reviews that fit, so that the time is bounded whatever the file's size."""
    chosen = []
    for review in reviews:
        if len(review.text) <= min(characters, LONGEST_REVIEW):
            chosen.append(review)
            characters -= len(review.text)
    return chosen


def public_sentences(reviews: Sequence[Sentence]) -> dict[Sentence, list[str]]:
    """Each review's sentences, without those that hold something private."""
    parts = {review: split_sentences(review.text) for review in reviews}
    # A repeat is no second witness, so a sentence counts, in all its spellings, for one review.
    owners: dict[str, Sentence] = {}
    witnesses = defaultdict[Sentence, dict[str, None]](dict)
    for review, own in parts.items():
        for text in own:
            witnesses[owners.setdefault(identity(text), review)][text] = None
    private = set(map(identity, private_sentences([list(own) for own in witnesses.values()])))
    return {r: [s for s in own if identity(s) not in private] for r, own in parts.items()}


def joined(sentences: Sequence[str]) -> str:
    """With a line break where a space would make two sentences one."""
    parts = list(sentences[:1])
    for first, second in pairwise(sentences):
        apart = split_sentences(first) + split_sentences(second)
        parts += [" " if split_sentences(f"{first} {second}") == apart else "\n", second]
    return "".join(parts)


def without_formula_marks(text: str) -> str:
    """A spreadsheet would run a text that starts with one of these marks."""
    while (text := text.lstrip()).startswith(FORMULA_STARTS):
        text = text[1:]
    return text


def turned_sentence(revision: Revision) -> tuple[str, bool]:
    """What stands for a sentence in the turned review, and whether it surely has the new opinion.

    Nothing stands for one that may hold the old opinion.
    """
    confidence = 1 if revision.confidence is None else revision.confidence
    is_rewritten = revision.status == "rewritten"
    is_kept = revision.status != "unsure" and confidence >= (
        LEAST_CONFIDENCE if is_rewritten else SURE
    )
    return revision.text if is_kept else "", is_rewritten and confidence >= SURE


def altered(reviser: Reviser, **changes: Any) -> Reviser:
    """A copy that shares the engine, which is large. Its base is fetched now, if need be."""
    copy = replace(reviser, **changes)
    copy.engine = reviser.engine
    return copy


@dataclass
class Turner:
    """A rewriter turns a text whole or not at all. This turns what it can, and drops the rest."""

    rewriter: Rewriter
    # What `turned_sentence` gave, by sentence and new label.
    known: dict[tuple[str, str], tuple[str, bool]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.rewriter, Reviser):
            settings = self.rewriter.settings.model_copy(update={"least_confidence": 0})
            self.rewriter = altered(self.rewriter, settings=settings)

    def learn(self, wanted: Iterable[tuple[str, str]]) -> None:
        new = [key for key in dict.fromkeys(wanted) if key not in self.known]
        with progress("Rewriting", len(new)) as bar:
            for label in sorted({to for _, to in new}):
                for texts in chunks((text for text, to in new if to == label), CHUNK_CHARACTERS):
                    for revision in self.rewriter.stream(texts, label):
                        self.known[revision.source, label] = turned_sentence(revision)
                    bar.update(len(texts))

    def turned(self, reviews: Sequence[Sentence]) -> dict[Sentence, Sentence]:
        """The rewrite of each review in which a sentence was surely turned."""
        parts, found = public_sentences(reviews), {}
        to = next_labels(self.rewriter.labels)
        self.learn((text, to[review.label]) for review, own in parts.items() for text in own)
        for review, own in parts.items():
            label = to[review.label]
            turned = [self.known[text, label] for text in own]
            if any(is_sure for _, is_sure in turned):
                sentences = [text for text, _ in turned if text]
                found[review] = Sentence(
                    without_formula_marks(joined(sentences)), label, review.text
                )
        return found


def samples(generator: Generator, labels: Sequence[str], n: int, seed: int) -> list[Sentence]:
    """Up to `n` of each label, in turns, and as many of each.

    With more of one label, a classifier would learn that the generator's style means that label.
    The labels are drawn side by side, so little is drawn in vain if one of them runs dry.
    """
    found: list[Sentence] = []
    with progress("Generating", n * len(labels)) as bar:
        try:
            for texts in zip(*(generator.stream(label, n, seed) for label in labels), strict=False):
                found += map(Sentence, map(without_formula_marks, texts), labels)
                bar.update(len(labels))
        except Exhausted:
            log.warning(
                "The generator ran out of sound texts for a label, so each label gets %d, not %d.",
                len(found) // len(labels),
                n,
            )
    return found


@dataclass
class Workshop:
    """Trains methods on some reviews, into a folder. A model that is there already is kept."""

    folder: Path
    reviews: Sequence[Sentence]
    settings: Mapping[str, Mapping[str, Any]]  # by method
    seed: int = 0
    device: str = "cpu"
    code: str = ""  # a fingerprint of the methods

    @cached_property
    def public(self) -> dict[Sentence, list[str]]:
        return public_sentences(self.reviews)

    def lessons(self, method: str) -> Path:
        """A pretrained generator learns whole reviews, and any other method sentences."""
        is_whole = method in ("prompted_lm", "sentigan_lm")
        lessons = [
            Sentence(text, review.label)
            for review, own in self.public.items()
            for text in filter(None, [joined(own)] if is_whole else own)
        ]
        write_sentences(path := self.folder / f"{method}.jsonl", lessons)
        return path

    def file(self, method: str) -> Path:
        from senti.training.job import Data, train_classifier, train_method  # which bring torch

        kind, output = methods.settings_class(method), self.folder / f"{method}.safetensors"
        files = dict.fromkeys(["train", "valid"], self.lessons(method))
        options = {"seed": self.seed, "code": self.code, "device": self.device}
        if kind.starts_from:
            files["start"] = self.file(kind.starts_from)
        if kind.task == "transfer" and method != "editor":  # it chooses their checkpoint
            classifier = output.with_suffix(".classifier.safetensors")
            train_classifier(ClassifierSettings(), Data(files), classifier, **options)
            files["classifier"] = classifier
        train_method(method, self.settings.get(method, {}), Data(files), output, **options)
        return output

    def model(self, method: str) -> Any:
        return load_model(self.file(method), self.device)
