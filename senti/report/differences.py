"""Paired bootstrap intervals for the differences between rewriters (Koehn 2004)."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sacrebleu import BLEU

from senti.report.layout import Layout
from senti.report.render import Report

LEGEND = (
    "System minus other, averaged over seeds, with a 95% interval from resampling the sentences."
)
RESAMPLES = 1000
METRICS = ("accuracy", "bleu", "reference_bleu")
COLUMNS = "paper corpus system metric mean std seeds published other low high cell".split()  # noqa: SIM905


def resample_weights(sentences: int) -> np.ndarray:
    """How often each sentence counts (1 + RESAMPLES, sentences); the first row is the test set."""
    draws = np.random.default_rng(0).multinomial(sentences, [1 / sentences] * sentences, RESAMPLES)
    return np.vstack([np.ones(sentences), draws])


def weighted(metric: str, each: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The metric under each row of `weights`, from its statistics for each sentence."""
    if metric == "accuracy":
        return 100 * weights @ each / len(each)
    sums = (weights @ each).astype(int).tolist()
    return np.array([BLEU.compute_bleu(s[:4], s[4:8], s[8], s[9], "exp").score for s in sums])


def differences(scores: dict[str, list[dict[str, Any]]]) -> Iterator[dict[str, Any]]:
    """`scores` holds what was measured on one corpus, by system and seed."""
    first = next(iter(scores.values()))[0]
    weights = resample_weights(len(first["accuracy_each"]))
    for metric in (metric for metric in METRICS if metric in first):
        values = {
            system: [weighted(metric, np.array(seed[f"{metric}_each"]), weights) for seed in seeds]
            for system, seeds in scores.items()
        }
        for system, other in combinations(values, 2):
            gaps = np.subtract(values[system], values[other])  # (seeds, 1 + RESAMPLES)
            low, high = np.percentile(gaps.mean(0)[1:], [2.5, 97.5])
            yield {
                "system": system,
                "metric": metric,
                "mean": gaps[:, 0].mean(),
                "std": pd.Series(gaps[:, 0]).std(),
                "seeds": len(gaps),
                "published": None,
                "other": other,
                "low": low,
                "high": high,
                "cell": f"{gaps[:, 0].mean():+.1f} ({low:+.1f} to {high:+.1f})",
            }


def report(layout: Layout, results: Path) -> Report:
    records = [
        {"paper": "smae", "corpus": corpus, **record}
        for corpus, rows in layout.by_corpus().items()
        for record in differences({row.system: layout.scores(results, row) for row in rows})
    ]
    data = pd.DataFrame(records, columns=COLUMNS)
    blocks = {
        corpus: group.pivot(index=["system", "other"], columns="metric", values="cell")
        for corpus, group in data.groupby("corpus", sort=False)
    }
    return Report(data.drop(columns="cell"), {k: b.reset_index() for k, b in blocks.items()})
