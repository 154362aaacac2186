"""Novelty and diversity (SentiGAN's Eq. 10 and 11), and the share of training sentences copied."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from senti.data.sentences import Sentence
from senti.data.text import split_sentences
from senti.data.word_sets import word_sets
from senti.judges.spelling import normal_form
from senti.metrics import Column, Metric, Score
from senti.wordlevel.tokeniser import tokenise

METRIC = Metric(
    [
        Column("novelty", "higher"),
        Column("diversity", "higher"),
        Column("relative_diversity", "higher", "%", 1),
        Column("copies", "lower", "share"),
        Column("samples", None, decimals=0),
    ],
    tasks=["generation"],
    signature="sets:tokens|form:normal",
    inputs=["train"],
    optional=["pretokenised", "by_sentence"],
    rank=40,
)
MOST_COMPARED = 500  # of a label, for relative_diversity
QUERIES, CANDIDATES = 1024, 1024  # compared at a time, so that a block stays in the cache


def nearest(samples: Sequence[Sequence[str]], others: Iterable[Sequence[str]] | None) -> np.ndarray:
    """Each sample's largest Jaccard similarity to `others`, or without them to another sample.

    Among sets of one size the nearest shares the most words, so only that one needs a division.
    """
    columns = {word: i for i, word in enumerate(dict.fromkeys(chain.from_iterable(samples)))}
    queries, query_sizes = word_sets(samples, columns)
    candidates, sizes = (queries, query_sizes) if others is None else word_sets(others, columns)
    blocks = [
        (size, rows, candidates[rows])
        for size in np.unique(sizes)
        for same in [np.flatnonzero(sizes == size)]
        for rows in np.split(same, range(CANDIDATES, len(same), CANDIDATES))
    ]
    best = np.zeros(len(samples))
    for first in range(0, len(samples), QUERIES):
        part = slice(first, first + QUERIES)
        dense = queries[part].T.toarray(order="C")
        for size, rows, block in blocks:
            shared = block @ dense
            if others is None:
                own = np.flatnonzero((rows >= first) & (rows < first + QUERIES))
                shared[own, rows[own] - first] = 0
            most = shared.max(0)
            union = np.maximum(query_sizes[part] + size - most, 1)
            best[part] = np.maximum(best[part], most / union)
    return best


def novelty(samples: Sequence[Sequence[str]], training: Iterable[Sequence[str]]) -> float:
    return float(1 - nearest(samples, training).mean())  # Eq. 10


def diversity(samples: Sequence[Sequence[str]]) -> float:
    return float(1 - nearest(samples, None).mean())  # Eq. 11


def at_equal_counts(
    outputs: Sequence[Sentence], real: Sequence[Sentence]
) -> tuple[list[Sentence], list[Sentence]]:
    """Random subsets that have as many of each label, since diversity falls with the count."""
    rng, subsets = random.Random(0), (list[Sentence](), list[Sentence]())
    for label in sorted({output.label for output in outputs}):
        groups = [[one for one in group if one.label == label] for group in (outputs, real)]
        count = min(*map(len, groups), MOST_COMPARED)
        for subset, group in zip(subsets, groups, strict=True):
            subset += rng.sample(group, count)
    return subsets


def score(
    outputs: Sequence[Sentence],
    train: Sequence[Sentence],
    pretokenised: bool = False,
    by_sentence: bool = False,
) -> Iterator[Score]:
    def tokenised(sentences: Iterable[Sentence]) -> list[list[str]]:
        return [tokenise(normal_form(one.text), pretokenised) for one in sentences]

    samples, training = tokenised(outputs), tokenised(train)
    copied = set(map(tuple, samples)).intersection(map(tuple, training))
    yield Score("novelty", novelty(samples, training))
    yield Score("diversity", diversity(samples))
    if by_sentence:
        outputs = [one._replace(text=part) for one in outputs for part in split_sentences(one.text)]
    ours, real = map(tokenised, at_equal_counts(outputs, train))
    if real and (of_real := diversity(real)):
        yield Score("relative_diversity", 100 * diversity(ours) / of_real)
    yield Score("copies", sum(tuple(sample) in copied for sample in samples) / len(samples))
    yield Score("samples", len(samples))
