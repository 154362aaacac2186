"""A generator's critic: is a text sound, and does it clearly have its label?

It asks the critic of `english`, sentence by sentence. Labels that are no opinions, such as
`complaint`, are told apart by their words instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from scipy.special import softmax

from senti.data.labels import two_sides
from senti.data.sentences import OPPOSITE, SIDES, Sentence
from senti.data.text import split_sentences
from senti.methods import ENGLISH
from senti.training.model_file import load_model

NEUTRAL = "neutral"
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


def opinion_names(labels: Sequence[str]) -> list[str] | None:
    """What `english` calls each label, if it knows them all."""
    if not (sides := two_sides([label for label in labels if label != NEUTRAL])):
        return None
    names = dict(zip(sides, SIDES, strict=True))
    return [names.get(label, NEUTRAL) for label in labels]


def word_features(texts: Sequence[str]) -> Any:
    """Hashed words and pairs of words: sparse (texts, BUCKETS)."""
    from sklearn.feature_extraction.text import HashingVectorizer

    return HashingVectorizer(n_features=BUCKETS, ngram_range=(1, 2), binary=True).transform(texts)


@dataclass
class Critic:
    labels: list[str]
    # (BUCKETS + 1, labels), or empty if the labels are opinions
    word_weights: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))

    @classmethod
    def of(cls, examples: Sequence[Sentence]) -> "Critic":
        from sklearn.linear_model import LogisticRegression  # sampling starts sooner without it

        labels = sorted({example.label for example in examples})
        if opinion_names(labels):
            return cls(labels)
        features = word_features([example.text for example in examples])
        fitted = LogisticRegression(C=30, class_weight="balanced", max_iter=300)
        fitted.fit(features, [example.label for example in examples])
        weights = np.vstack([fitted.coef_.T, fitted.intercept_])
        against_first = np.pad(weights, [(0, 0), (len(labels) - weights.shape[1], 0)])
        return cls(labels, against_first.astype(np.float32))

    def fits(self, opinion: Opinion, label: int) -> float:
        """The probability that a sentence is sound, and says nothing against `label`."""
        against = []
        if names := opinion_names(self.labels):
            against = ["mixed", *([OPPOSITE[names[label]]] if names[label] in SIDES else SIDES)]
        return (1 - opinion["wrong"]) * (1 - sum(opinion[name] for name in against))

    def chances(self, texts: Sequence[str]) -> np.ndarray:
        """The probability (texts, labels) that every sentence fits, and one shows the label."""
        return self.weighed(texts, opinions(texts)) if texts else np.zeros((0, len(self.labels)))

    def weighed(self, texts: Sequence[str], found: Sequence[Sequence[Opinion]]) -> np.ndarray:
        numbers = range(len(self.labels))
        fitting = [[np.prod([self.fits(o, n) for o in own]) for n in numbers] for own in found]
        if names := opinion_names(self.labels):
            shown = [[max(o[name] for o in own) for name in names] for own in found]
        else:
            shown = softmax(
                word_features(texts) @ self.word_weights[:-1] + self.word_weights[-1], 1
            )
        return np.array(fitting) * shown
