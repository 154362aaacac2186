"""SMAE's error analysis: how often a rewrite fails, by how clear its source's sentiment is."""

from pathlib import Path

import numpy as np
import pandas as pd

from senti.report.examples import drawn
from senti.report.layout import Layout
from senti.report.render import Report
from senti.report.summary import cell

LEGEND = "Clarity is the evaluator's probability of the source's own label. Examples are drawn."
EDGES = [0.5, 0.8, 0.95]
BANDS = ["under 0.5", "0.5 to 0.8", "0.8 to 0.95", "0.95 or more"]


def report(layout: Layout, results: Path) -> Report:
    records = []
    for row in layout.rows:
        seeds, outputs = layout.scores(results, row), layout.outputs(results, row)
        failed = 1 - np.array([scores["accuracy_each"] for scores in seeds])  # (seeds, sentences)
        bands = np.digitize(seeds[0]["clarity_each"], EDGES)
        for band in np.unique(bands):
            rates = pd.Series(100 * failed[:, bands == band].mean(1))
            failures = np.flatnonzero((bands == band) & (failed[0] == 1))
            examples = [outputs[failures[i]] for i in drawn(len(failures), 1)]
            records.append(
                {
                    **row.model_dump(include={"paper", "corpus", "system"}),
                    "metric": "failure_rate",
                    "mean": rates.mean(),
                    "std": rates.std(),
                    "seeds": len(seeds),
                    "published": None,
                    "clarity": BANDS[band],
                    "sentences": int((bands == band).sum()),
                    "source": examples[0].source if examples else "",
                    "failed_rewrite": examples[0].text if examples else "",
                }
            )
    data = pd.DataFrame(records)
    shown = data.assign(**{"failed, %": data.apply(cell, axis=1)})
    columns = ["clarity", "sentences", "failed, %", "source", "failed_rewrite"]
    groups = shown.groupby(["corpus", "system"], sort=False)
    return Report(data, {", ".join(key): group[columns] for key, group in groups})
