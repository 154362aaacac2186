"""Which new rows help a quick classifier: holding rows out, choosing a mix, measuring its gain."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import regex
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from senti.data.privacy import digest
from senti.data.sentences import Sentence
from senti.data.settings import Split
from senti.data.text import UNSPACED

HELD_OUT_SHARE = 0.2  # for the choice, and again for the test
MOST_ROWS, FLOOR = 20_000, 500  # that are looked at: in all, but for a label at least
FEWEST_HELD_OUT = 4  # of each label
ENOUGH_ROWS, UNEVEN = 150, 3  # of the rarest label; the ratio of the commonest to it
RESAMPLES = 1000
WORD = regex.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]{{2,}}")  # scikit-learn's, and for any script
SOFTNESS = 0.1  # of the smooth score, in standard deviations of the classifier's margin


class Parts(NamedTuple):
    train: list[Sentence]  # for the models
    valid: list[Sentence]  # for the choice
    test: list[Sentence]  # for the reported gain


class Mix(NamedTuple):
    rewritten: float  # the share of the rewrites that there are
    generated: float  # likewise, of the samples


NOTHING, LIGHT, ALL = Mix(0, 0), Mix(0.1, 0.3), Mix(1, 1)
MIXES = (NOTHING, Mix(0, 0.3), Mix(0, 1), LIGHT, Mix(0.3, 1), Mix(1, 0), ALL)


def lot(review: Sentence) -> bytes:
    """An order that is as good as random, and that the order of the file does not change."""
    return hashlib.sha256(f"{digest(review.text)} {review.label}".encode()).digest()


def distinct(reviews: Iterable[Sentence]) -> list[Sentence]:
    """One review for each text, whatever its case and punctuation, so no repeat is held out."""
    found: dict[int, Sentence] = {}
    for review in sorted(set(reviews), key=lambda review: (lot(review), review.text)):
        found.setdefault(digest(review.text), review)
    return list(found.values())


def split(reviews: Sequence[Sentence], used_in: Callable[[Sentence], Split | None]) -> Parts:
    """Label by label. `used_in` tells whether given models trained or validated on a review."""
    by_label = defaultdict(list)
    for review in reviews:
        by_label[review.label].append(review)
    parts = Parts([], [], [])
    for own in by_label.values():
        own = own[: max(FLOOR, len(own) * MOST_ROWS // len(reviews))]
        size, uses = round(HELD_OUT_SHARE * len(own)), {review: used_in(review) for review in own}
        fresh = [review for review in own if uses[review] is None]
        test = fresh[:size]
        valid = [*(review for review in own if uses[review] == "valid"), *fresh[size:]][:size]
        parts.test.extend(test)
        parts.valid.extend(valid)
        parts.train.extend(set(own).difference(test, valid))
    return Parts(*(sorted(part, key=lambda review: (lot(review), review.text)) for part in parts))


class Stock(NamedTuple):
    """The new rows that there are to choose from."""

    rewrites: Mapping[Sentence, Sentence]  # by their source
    samples: Sequence[Sentence]

    def rows(self, mix: Mix, real: Iterable[Sentence]) -> list[tuple[Sentence, Sentence | None]]:
        """The new rows to go with `real`, each with its source. No other row's rewrite is used."""
        sources = [r for r in real if r in self.rewrites and lot(r)[-1] < 256 * mix.rewritten]
        samples = self.samples[: round(mix.generated * len(self.samples))]
        return [*((self.rewrites[r], r) for r in sources), *((row, None) for row in samples)]

    def added_to(self, real: Sequence[Sentence], mix: Mix) -> list[Sentence]:
        return [*real, *(row for row, _ in self.rows(mix, real))]


def tfidf() -> TfidfVectorizer:
    """Of single words: on a few hundred rows, pairs of words make every baseline worse."""
    return TfidfVectorizer(tokenizer=WORD.findall, token_pattern=None, sublinear_tf=True)


def regression(features: Any, rows: Sequence[Sentence], weights: bool = True) -> LogisticRegression:
    model = LogisticRegression(C=10, class_weight="balanced" if weights else None, max_iter=1000)
    return model.fit(features, [row.label for row in rows])


def answers(train: Sequence[Sentence], test: Sequence[Sentence], soft: bool) -> np.ndarray:
    """The classifier's answers (test, labels), one-hot. Soft ones share a close call out."""
    words = tfidf()
    model = regression(words.fit_transform(row.text for row in train), train)
    logits = model.predict_log_proba(words.transform(row.text for row in test))
    if not soft:
        return np.eye(logits.shape[1])[logits.argmax(1)]
    margins = logits - logits.mean(1, keepdims=True)
    return softmax(margins / (2 * SOFTNESS * margins.std(0).mean() + 1e-9), 1)


def macro_f1(truth: np.ndarray, given: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """In percent (resamples,), from answers (rows, labels) and counts (resamples, rows)."""
    return 100 * (2 * (counts @ (truth * given)) / (counts @ (truth + given))).mean(1)


def scores(
    stock: Stock, mixes: Iterable[Mix], train: list[Sentence], test: list[Sentence], soft: bool
) -> dict[Mix, np.ndarray] | None:
    """Each mix's macro-F1 on `test`, and then on the same resamples of it, label by label.

    None if a label has too few rows there.
    """
    labels = sorted({row.label for row in train})
    truth = np.array([[row.label == label for label in labels] for row in test], float)
    if not test or truth.sum(0).min() < FEWEST_HELD_OUT:
        return None
    counts, rng = np.ones((1 + RESAMPLES, len(test))), np.random.default_rng(0)
    for rows in map(np.flatnonzero, truth.T):
        counts[1:, rows] = rng.multinomial(len(rows), np.full(len(rows), 1 / len(rows)), RESAMPLES)
    return {
        mix: macro_f1(truth, answers(stock.added_to(train, mix), test, soft), counts)
        for mix in mixes
    }


def usual_mix(reviews: Iterable[Sentence]) -> Mix:
    """Rewrites of a large majority would drown a rare label that has enough rows of its own."""
    counts = Counter(review.label for review in reviews).values()
    return LIGHT if ENOUGH_ROWS <= min(counts) < max(counts) / UNEVEN else ALL


def chosen_mix(stock: Stock, parts: Parts, usual: Mix) -> Mix:
    """The `usual` mix, unless another beats it by two standard errors: there are few rows."""
    if not (found := scores(stock, MIXES, parts.train, parts.valid, soft=True)):
        return usual

    def sure_gain(mix: Mix) -> float:
        gains = found[mix] - found[usual]
        return gains[0] - 2 * gains[1:].std()

    return max([usual, *MIXES], key=sure_gain)


class Gain(NamedTuple):
    """Macro-F1 in percent, both times with class weights."""

    rows: int
    before: float
    after: float
    low: float  # of the difference, with 95% confidence
    high: float


def gain(stock: Stock, parts: Parts, mix: Mix) -> Gain | None:
    real = parts.train + parts.valid
    if not (found := scores(stock, {NOTHING, mix}, real, parts.test, soft=False)):
        return None
    low, high = np.quantile((found[mix] - found[NOTHING])[1:], [0.025, 0.975])
    return Gain(len(parts.test), *map(float, [found[NOTHING][0], found[mix][0], low, high]))
