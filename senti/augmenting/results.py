"""The table and the plot of the experiment, from each draw's scores."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

from senti.report.figures import save
from senti.report.render import Report, write_report

TITLE = "What new rows are worth to a classifier"
BASELINES = ["class_weights", "eda"]
CLASSIFIERS = {"tfidf": "TF-IDF", "encoder": "Encoder"}
LEGEND = (
    "In percent: the mean over draws, and in brackets the gain over the better of class_weights "
    "and eda. A 95% interval is Student's, over the draws' paired differences; the test set is the "
    "same in each. All rows but nothing and augment_unweighted train with class weights."
)
CELL = ["setting", "classifier", "test", "metric"]


def difference(values: pd.Series, others: pd.Series, name: str) -> dict[str, float]:
    """The mean of the draws' differences, with its interval. One draw gives no interval."""
    gains = values - others
    margin = stats.t.ppf(0.975, len(gains) - 1) * gains.sem()
    mean = gains.mean()
    return {name: mean, f"{name}_low": mean - margin, f"{name}_high": mean + margin}


def summaries(scores: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for cell, own in scores.groupby(CELL, sort=False):
        draws = own.pivot(index="seed", columns="system", values="value")
        baseline = draws[BASELINES].mean().idxmax()
        for system, added in own.groupby("system", sort=False)["added"].mean().items():
            yield dict(zip(CELL, cell, strict=True)) | {
                "system": system,
                "mean": draws[system].mean(),
                "std": draws[system].std(),
                "seeds": len(draws),
                "added": added,
                "baseline": baseline,
                **difference(draws[system], draws[baseline], "gain"),
                **difference(draws[system], draws["nothing"], "over_nothing"),
            }


def shown(row: pd.Series) -> str:
    if row["system"] == row["baseline"]:
        return f"{row['mean']:.1f}"
    interval = "" if row["seeds"] == 1 else f", {row['gain_low']:+.1f} to {row['gain_high']:+.1f}"
    return f"{row['mean']:.1f} ({row['gain']:+.1f}{interval})"


def block(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each system, and a column for each classifier and test set."""
    table = rows.groupby("system", sort=False)[["added"]].first().map("{:,.0f}".format)
    for (classifier, test), own in rows.groupby(["classifier", "test"], sort=False):
        name = CLASSIFIERS[classifier] + (f", {test} test" if rows["test"].nunique() > 1 else "")
        table[name] = own.set_index("system", drop=False).apply(shown, axis=1)
    return table.reset_index()


def plot(rows: pd.DataFrame, titles: Mapping[str, str]) -> Figure:
    groups, systems = rows.groupby(["setting", "test"], sort=False), list(rows["system"].unique())
    columns = min(len(groups), 4)
    lines = -(-len(groups) // columns)
    figure = Figure((3.2 * columns + 1.5, 3.6 * lines + 0.8), layout="constrained")
    grid = figure.subplots(lines, columns, sharey=True, squeeze=False).flatten()
    for axes, ((setting, test), own) in zip(grid, groups, strict=False):
        for number, (classifier, points) in enumerate(own.groupby("classifier", sort=False)):
            heights = points["system"].map(systems.index) + 0.3 * number - 0.15
            margins = (points["gain_high"] - points["gain"]).fillna(0)
            style = {"fmt": "os"[number], "markersize": 4, "label": CLASSIFIERS[classifier]}
            axes.errorbar(points["gain"], heights, xerr=margins, **style)
        is_one_of_several = sum(name == setting for name, _ in groups.groups) > 1
        axes.set_title(titles[setting] + (f"\n{test} test" if is_one_of_several else ""), size=10)
        axes.axvline(0, color="0.6", linewidth=1)
        axes.set_xlabel(f"Gain in {own['metric'].iloc[0]}")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="0.92")
    for axes in grid[len(groups) :]:
        axes.remove()
    grid[0].set_yticks(range(len(systems)), systems)
    grid[0].invert_yaxis()
    figure.suptitle("Gain over the better baseline, with 95% intervals")
    handles = grid[0].get_legend_handles_labels()
    figure.legend(*handles, frameon=False, loc="outside lower center", ncols=2)
    return figure


def write_results(
    draws: Mapping[str, Sequence[str]],
    output: Path,
    settings: Mapping[str, Mapping[str, Any]],
    caption: str,
) -> None:
    """`draws` has the files of each setting."""
    records = [
        {"setting": setting, **record}
        for setting, paths in draws.items()
        for path in paths
        for record in json.loads(Path(path).read_bytes())
    ]
    data = pd.DataFrame(summaries(pd.DataFrame(records)))
    main = data[data["metric"] == data["setting"].map(lambda name: settings[name]["metric"])]
    blocks = {}
    for name, rows in main.groupby("setting", sort=False):
        sizes = " and ".join(f"{n:,} {label}" for label, n in settings[name]["sizes"].items())
        blocks[f"{settings[name]['title']}: {settings[name]['metric']}, from {sizes}"] = block(rows)
    write_report(output, TITLE, caption, Report(data, blocks, LEGEND))
    titles = {name: setting["title"] for name, setting in settings.items()}
    save(plot(main, titles), output.with_suffix(".png"))
