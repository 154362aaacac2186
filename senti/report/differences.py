"""Paired bootstrap intervals for the differences between rewriters (Koehn 2004)."""

from itertools import combinations
from pathlib import Path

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


def report(layout: Layout, results: Path) -> Report:
    records = []
    for corpus, rows in layout.by_corpus().items():
        scores = {row.system: layout.scores(results, row) for row in rows}
        first = scores[rows[0].system][0]
        weights = resample_weights(len(first["accuracy_each"]))
        for metric in (metric for metric in METRICS if metric in first):
            values = {  # (seeds, 1 + RESAMPLES)
                system: np.array(
                    [weighted(metric, np.array(s[f"{metric}_each"]), weights) for s in seeds]
                )
                for system, seeds in scores.items()
            }
            for system, other in combinations(values, 2):
                gaps = values[system] - values[other]
                low, high = np.percentile(gaps.mean(0)[1:], [2.5, 97.5])
                spread = pd.Series(gaps[:, 0]).std()
                records.append(
                    (
                        "smae",
                        corpus,
                        system,
                        metric,
                        gaps[:, 0].mean(),
                        spread,
                        len(gaps),
                        None,
                        other,
                        low,
                        high,
                    )
                )
    columns = [
        "paper",
        "corpus",
        "system",
        "metric",
        "mean",
        "std",
        "seeds",
        "published",
        "other",
        "low",
        "high",
    ]
    data = pd.DataFrame(records, columns=columns)
    shown = data.assign(
        cell=[f"{r.mean:+.1f} ({r.low:+.1f} to {r.high:+.1f})" for r in data.itertuples()]
    )
    return Report(
        data,
        {
            corpus: group.pivot(
                index=["system", "other"], columns="metric", values="cell"
            ).reset_index()
            for corpus, group in shown.groupby("corpus", sort=False)
        },
    )
