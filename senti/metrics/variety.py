"""Novelty and diversity (SentiGAN's Eq. 10 and 11), and the share of training sentences copied."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from senti.data.sentences import Sentence
from senti.judges.spelling import normal_form
from senti.metrics import Column, Metric, Score
from senti.wordlevel.tokeniser import tokenise

METRIC = Metric(
    [
        Column("novelty", "higher"),
        Column("diversity", "higher"),
        Column("copies", "lower", "share"),
        Column("samples", None, decimals=0),
    ],
    tasks=["generation"],
    signature="sets:tokens|form:normal",
    inputs=["train"],
    optional=["pretokenised"],
    rank=40,
)
QUERIES, CANDIDATES = 1024, 1024  # compared at a time, so that a block stays in the cache


def word_sets(
    sentences: Iterable[Sequence[str]], columns: dict[str, int]
) -> tuple[sparse.csr_array, np.ndarray]:
    """Which of the words in `columns` each sentence has, and how many words it has in all."""
    indices, ends, sizes = list[int](), [0], []
    for tokens in sentences:
        words = set(tokens)
        indices += [columns[word] for word in words if word in columns]
        ends.append(len(indices))
        sizes.append(len(words))
    ones = np.ones(len(indices), np.min_scalar_type(max(sizes)))
    return sparse.csr_array((ones, indices, ends), (len(sizes), len(columns))), np.array(sizes)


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


def score(
    outputs: Sequence[Sentence], train: Sequence[Sentence], pretokenised: bool = False
) -> Iterator[Score]:
    samples = [tokenise(normal_form(output.text), pretokenised) for output in outputs]
    training = [tokenise(normal_form(sentence.text), pretokenised) for sentence in train]
    copied = set(map(tuple, samples)).intersection(map(tuple, training))
    yield Score("novelty", novelty(samples, training))
    yield Score("diversity", diversity(samples))
    yield Score("copies", sum(tuple(sample) in copied for sample in samples) / len(samples))
    yield Score("samples", len(samples))
