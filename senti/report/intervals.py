"""How sure a score or a difference is, given the luck of training and the luck of the sentences.

Every interval and test between systems comes from here. docs/results.md gives the method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from scipy.special import stdtrit

from senti import metrics
from senti.report.layout import Layout, Row

RESAMPLES = 1000
PARTS = 20  # a weight is kept in one byte, and only one part of them is widened at a time
LEVELS = np.arange(1, RESAMPLES + 1) / RESAMPLES  # the values that p can take


@dataclass(frozen=True)
class Estimate:
    """A system's mean over seeds, or the difference of two such means."""

    value: float
    seeds: tuple[np.ndarray, ...]  # for each system, its seeds' scores
    resamples: np.ndarray | None  # the value on each resample of the sentences (RESAMPLES,)

    def __sub__(self, other: "Estimate") -> "Estimate":
        if other is self:
            return Estimate(0.0, (), np.zeros(RESAMPLES))
        resamples = None
        if self.resamples is not None and other.resamples is not None:
            resamples = self.resamples - other.resamples
        return Estimate(self.value - other.value, self.seeds + other.seeds, resamples)

    def seed_margin(self, alpha: Any) -> Any:
        """Half of Welch's t interval. A system with one seed adds nothing to it."""
        several = [scores for scores in self.seeds if len(scores) > 1]
        variances = np.array([scores.var(ddof=1) / len(scores) for scores in several])
        if not variances.sum():
            return np.zeros_like(alpha)
        own_freedom = np.array([len(scores) - 1 for scores in several])
        freedom = variances.sum() ** 2 / (variances**2 / own_freedom).sum()
        return stdtrit(freedom, 1 - alpha / 2) * np.sqrt(variances.sum())

    def interval(self, alpha: Any = 0.05) -> tuple[Any, Any]:
        """On each side, the seeds' margin and the bootstrap's add as independent errors do."""
        if self.resamples is not None:
            below = self.value - np.quantile(self.resamples, alpha / 2)
            above = np.quantile(self.resamples, 1 - alpha / 2) - self.value
        else:  # only a spread can then show a system's sampling error
            below = above = 0 if min(map(len, self.seeds)) > 1 else np.nan
        margin = self.seed_margin(alpha)
        return self.value - np.hypot(below, margin), self.value + np.hypot(above, margin)

    def p(self) -> float:
        """Two-sided: the least alpha whose interval leaves out zero."""
        low, high = self.interval(LEVELS)
        return float(LEVELS[(low > 0) | (high < 0)].min(initial=1))


@cache
def resample_weights(sentences: int) -> np.ndarray:
    """How often each sentence counts (1 + RESAMPLES, sentences); the first row is the test set.

    All runs get the same weights, which pairs those that share their sentences.
    """
    rng, chances = np.random.default_rng(0), np.full(sentences, 1 / sentences)
    weights = np.ones((1 + RESAMPLES, sentences), np.uint8)
    for rows in np.array_split(weights[1:], PARTS):
        rows[:] = rng.multinomial(sentences, chances, len(rows))
    return weights


def weighted(metric: str, each: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A score under each row of `weights`: a mean, or what the metric's `total` makes of sums."""
    sums = np.concatenate([rows @ each.astype(float) for rows in np.array_split(weights, PARTS)])
    if each.ndim == 1:
        return sums / len(each)
    return np.array(list(map(import_module(f"senti.metrics.{metric}").total, sums)))


def estimate(metric: str, scores: Sequence[metrics.Score], scale: float = 1) -> Estimate:
    """From one score of each seed. `metric` is the name of their file."""
    if not all(score.each for score in scores):
        seeds = scale * np.array([score.value for score in scores])
        return Estimate(seeds.mean(), (seeds,), None)
    statistics = (np.array(score.each) for score in scores)
    values = scale * np.array([weighted(metric, e, resample_weights(len(e))) for e in statistics])
    means = values.mean(0)
    return Estimate(means[0], (values[:, 0],), means[1:])


def estimates(layout: Layout, row: Row) -> dict[str, Estimate]:
    """Of each column that every seed has, in the units of the tables."""
    seeds = layout.scores(row)
    return {
        column.name: estimate(metric, [s[column.name] for s in seeds], column.scale(row.task))
        for metric in row.metrics
        for column in metrics.catalogue()[metric].columns
        if all(column.name in scores for scores in seeds)
    }


def resampled(layout: Layout, row: Row) -> dict[str, Estimate]:
    """Only of the columns that have statistics for each sentence."""
    return {name: one for name, one in estimates(layout, row).items() if one.resamples is not None}


def gap_record(row: Row, other: Row, metric: str, gap: Estimate) -> dict[str, Any]:
    """A row of a tidy table, for `row` minus `other`. `std` is that of one run's difference."""
    variances = [scores.var(ddof=1) for scores in gap.seeds if len(scores) > 1]
    low, high = gap.interval()
    return row.names() | {
        "metric": metric,
        "mean": gap.value,
        "std": np.sqrt(sum(variances)) if variances else np.nan,
        "seeds": len(row.seeds),
        "published": None,
        "other": other.system,
        "other_seeds": len(other.seeds),
        "low": low,
        "high": high,
        "p": np.nan if np.isnan(low) else gap.p(),
    }


def gap_cell(gap: float, low: float, high: float, decimals: int = 1) -> str:
    number = f"{{:+.{decimals}f}}".format
    return number(gap) if np.isnan(low) else f"{number(gap)} ({number(low)} to {number(high)})"
