"""Numeric tables: each metric's mean and spread over seeds, beside the published figure."""

from pathlib import Path

import pandas as pd

from senti.report.layout import Layout
from senti.report.render import Report

DECIMALS = {"perplexity": 1, "gpt2_perplexity": 0, "samples": 0, "kl": 1}
LEGEND = "Mean ± standard deviation over seeds; the published figure is in brackets."


def tidy(layout: Layout, results: Path) -> pd.DataFrame:
    """Accuracy is as the papers give it: in percent for rewriting, and else a fraction."""
    records = []
    for row in layout.rows:
        seeds = layout.scores(results, row)
        measured = {
            k: None for scores in seeds for k, v in scores.items() if isinstance(v, int | float)
        }
        for metric in (m for m in layout.metrics or measured if m in measured):
            scale = 100 if row.paper == "smae" and metric.endswith("accuracy") else 1
            values = scale * pd.Series([scores[metric] for scores in seeds if metric in scores])
            records.append(
                {
                    "paper": row.paper,
                    "corpus": row.corpus,
                    "system": row.system,
                    "metric": metric,
                    "mean": values.mean(),
                    "std": values.std(),
                    "seeds": len(values),
                    "published": row.published.get(metric),
                    "signature": seeds[0].get(f"{metric}_signature"),
                }
            )
    return pd.DataFrame(records)


def cell(record: pd.Series, decimals: int | None = None) -> str:
    if decimals is None:
        decimals = DECIMALS.get(record["metric"], 1 if record["paper"] == "smae" else 3)
    spread = f" ± {record['std']:.{decimals}f}" if pd.notna(record["std"]) else ""
    published = f" ({record['published']:g})" if pd.notna(record["published"]) else ""
    return f"{record['mean']:.{decimals}f}{spread}{published}"


def wide(records: pd.DataFrame, columns: str) -> pd.DataFrame:
    table = records.pivot(index="system", columns=columns, values="cell")
    return table.loc[records["system"].unique(), records[columns].unique()].fillna("").reset_index()


def paper_shape(data: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Systems by metric where there is one corpus, as in SMAE; else by corpus, as in SentiGAN."""
    blocks = {}
    for paper, records in data.assign(cell=data.apply(cell, axis=1)).groupby("paper", sort=False):
        few = records["corpus"].nunique() == 1 or records["corpus"].str.contains("oracle").any()
        by, columns = ("corpus", "metric") if paper == "smae" or few else ("metric", "corpus")
        for name, block in records.groupby(by, sort=False):
            blocks[f"{paper}, {name}"] = wide(block, columns)
    return blocks


def report(layout: Layout, results: Path) -> Report:
    data = tidy(layout, results)
    return Report(data, paper_shape(data))
