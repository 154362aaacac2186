"""A generator's critic: is a text sound, and does it clearly have its label?

It asks the critic of `english`, sentence by sentence. A label that takes no side, such as
`neutral` or `billing`, is known by its words instead.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations, islice
from typing import Any

import numpy as np

from senti.data.labels import two_sides
from senti.data.sentences import OPPOSITE, SIDES, Sentence
from senti.data.text import split_sentences
from senti.methods import ENGLISH
from senti.training.model_file import load_model

BUCKETS = 2**14
Opinion = dict[str, float]  # of a sentence


@cache
def english() -> Any:
    return load_model(ENGLISH)


def opinions(texts: Sequence[str]) -> list[list[Opinion]]:
    """Of each sentence of each text."""
    sentences = [split_sentences(text) or [text] for text in texts]
    found = iter(english().opinions([sentence for own in sentences for sentence in own]))
    return [list(islice(found, len(own))) for own in sentences]


def sides_of(labels: Sequence[str]) -> dict[str, str]:
    """What `english` calls the one negative and the one positive label, if there are such."""
    pairs = list(filter(None, map(two_sides, combinations(labels, 2))))
    return dict(zip(pairs[0], SIDES, strict=True)) if len(pairs) == 1 else {}


def word_features(texts: Sequence[str]) -> Any:
    """Hashed words and pairs of words: sparse (texts, BUCKETS)."""
    from sklearn.feature_extraction.text import HashingVectorizer

    return HashingVectorizer(n_features=BUCKETS, ngram_range=(1, 2), binary=True).transform(texts)


@dataclass
class Critic:
    labels: list[str]
    # (BUCKETS + 1, labels), or empty if the labels are the two sides
    word_weights: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))

    @classmethod
    def of(cls, examples: Sequence[Sentence]) -> "Critic":
        from sklearn.linear_model import LogisticRegression  # sampling starts sooner without it

        labels = sorted({example.label for example in examples})
        if two_sides(labels):
            return cls(labels)
        features = word_features([example.text for example in examples])
        fitted = LogisticRegression(C=30, class_weight="balanced", max_iter=300)
        fitted.fit(features, [example.label for example in examples])
        weights = np.vstack([fitted.coef_.T, fitted.intercept_])
        against_first = np.pad(weights, [(0, 0), (len(labels) - weights.shape[1], 0)])
        return cls(labels, against_first.astype(np.float32))

    @cached_property
    def sides(self) -> list[str | None]:
        return list(map(sides_of(self.labels).get, self.labels))

    def fits(self, opinion: Opinion, label: int) -> float:
        """The probability that a sentence is sound, and says nothing against `label`."""
        side = self.sides[label]
        against = opinion["mixed"] + opinion[OPPOSITE[side]] if side else 0
        return (1 - opinion["wrong"]) * (1 - against)

    def chances(self, texts: Sequence[str]) -> np.ndarray:
        """The probability (texts, labels) that every sentence fits, and one shows the label."""
        return self.weighed(texts, opinions(texts)) if texts else np.zeros((0, len(self.labels)))

    def weighed(self, texts: Sequence[str], found: Sequence[Sequence[Opinion]]) -> np.ndarray:
        shown = np.ones((len(texts), len(self.labels)))
        if self.word_weights.size:  # words seldom make a label certain, so the likeliest gets 1
            logits = word_features(texts) @ self.word_weights[:-1] + self.word_weights[-1]
            shown = np.exp(logits - logits.max(1, keepdims=True))
        for label, side in enumerate(self.sides):
            if side:
                shown[:, label] = [max(opinion[side] for opinion in own) for own in found]
            shown[:, label] *= [math.prod(self.fits(one, label) for one in own) for own in found]
        return shown
