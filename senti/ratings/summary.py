"""Means, intervals and agreement of the returned sheets, round by round."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from senti.errors import SentiError
from senti.ratings.reading import Ratings, read_sheet
from senti.ratings.rounds import Key, read_key, returned, rounds
from senti.report.layout import Layout
from senti.report.render import Report
from senti.report.summary import wide

CAPTION = (
    "Mean over items with its 95% interval. The spread in the CSV file is over items, since one "
    "seed is rated. Agreement is Krippendorff's alpha for interval data. A system is marked old "
    "if its rated texts are no longer among its outputs."
)


def agreement(ratings: pd.DataFrame) -> float:
    """Krippendorff's alpha of a table of items by raters, which may have gaps."""
    shared = ratings[ratings.count(axis=1) > 1]
    counts, spread = shared.count(axis=1), shared.stack().var()
    if not spread > 0:
        return np.nan
    return float(1 - (counts * shared.var(axis=1)).sum() / counts.sum() / spread)


def read_round(folder: Path, key: Key) -> pd.DataFrame:
    """Ratings by item and criterion, a column for each sheet."""
    sheets: dict[str, Ratings] = {}
    for path in returned(folder):
        ratings = read_sheet(path, key)
        same = (name for name in sheets if Path(name).stem == path.stem and sheets[name] == ratings)
        if twin := next(same, None):
            raise SentiError(f"{path} is {twin} saved again; keep one of them")
        sheets[path.name] = ratings
    return pd.DataFrame(sheets).rename_axis(["item", "metric"])


def records(layout: Layout, results: Path, folder: Path, paper: str) -> Iterator[dict[str, object]]:
    key, rows = read_key(folder), {(row.corpus, row.system): row for row in layout.rows}
    for metric, table in read_round(folder, key).groupby("metric"):
        table, alpha = table.droplevel("metric"), agreement(table)
        owners = [(key.items[name].corpus, key.items[name].system) for name in table.index]
        for owner in sorted(set(owners)):
            own = table[[other == owner for other in owners]]
            means, row = own.mean(axis=1), rows.get(owner)
            present = {output.text for output in layout.outputs(results, row)} if row else set()
            margin = stats.t.ppf(0.975, len(means) - 1) * means.sem()
            yield {
                "paper": paper,
                "corpus": owner[0],
                "system": owner[1],
                "metric": metric,
                "mean": means.mean(),
                "std": means.std(),
                "seeds": 1,
                "published": row.published.get(str(metric)) if row else None,
                "low": means.mean() - margin,
                "high": means.mean() + margin,
                "items": len(means),
                "raters": int(own.notna().any().sum()),
                "agreement": alpha,
                "round": folder.name,
                "current": all(key.items[name].text in present for name in own.index),
            }


def report(layout: Layout, results: Path, folder: Path, paper: str) -> Report:
    rated = [round_folder for round_folder in rounds(folder, paper) if returned(round_folder)]
    data = pd.DataFrame(
        [record for each in rated for record in records(layout, results, each, paper)]
    )
    shown = data.assign(
        cell=[f"{r.mean:.2f} ({r.low:.2f} to {r.high:.2f})" for r in data.itertuples()],
        system=data["system"].where(data["current"], data["system"] + " (old)"),
    )
    blocks = {}
    for (name, corpus), group in shown.groupby(["round", "corpus"], sort=False):
        alphas = group.drop_duplicates("metric").assign(system="agreement")
        alphas["cell"] = alphas["agreement"].map("{:.2f}".format).replace("nan", "")
        blocks[f"{name}, {corpus}"] = wide(pd.concat([group, alphas]), "metric")
    return Report(data, blocks)
