"""Figures. Each function of `KINDS` draws one, from the runs of a table."""

import io
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from senti.files import write
from senti.report import tables
from senti.report.layout import Layout
from senti.report.tables import tidy

MARKERS = "osD^vP*X<>h"


def save(figure: Figure, path: Path) -> None:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=130, metadata={"Software": None})
    write(path, image.getvalue())


def panels(
    figure: Figure, data: pd.DataFrame, width: float = 4.2
) -> Iterator[tuple[Axes, pd.DataFrame]]:
    """One set of axes for each corpus."""
    groups = data.groupby("corpus", sort=False)
    figure.set_size_inches(max(width * len(groups), 7), 4.2)
    row = figure.subplots(1, len(groups), squeeze=False)[0]
    for axes, (corpus, records) in zip(row, groups, strict=True):
        axes.set_title(str(corpus))
        axes.spines[["top", "right"]].set_visible(False)
        yield axes, records


def bars(data: pd.DataFrame, metric: str, label: str) -> Figure:
    figure = Figure(layout="constrained")
    for axes, records in panels(figure, data[data["metric"] == metric]):
        colours = ["0.6" if system == "real" else "C0" for system in records["system"]]
        axes.barh(records["system"], records["mean"], xerr=records["std"].fillna(0), color=colours)
        axes.invert_yaxis()
        axes.set_xlabel(label)
    return figure


def means(records: pd.DataFrame) -> pd.DataFrame:
    table = records.pivot(index="system", columns="metric", values="mean")
    return table.loc[records["system"].unique()]


def perplexity(layout: Layout) -> Figure:
    figure = bars(tidy(layout), "perplexity", "Perplexity (lower is more fluent)")
    figure.suptitle("Fluency: mean and standard deviation over seeds")
    return figure


def learning_curves(layout: Layout) -> Figure:
    figure = Figure((7, 4.2), layout="constrained")
    axes = figure.subplots()
    rows = [row for row in layout.rows if "curve" in row.metrics]
    curves = {r.system: np.array([s["curve"].value for s in layout.scores(r)]) for r in rows}
    for row in rows:
        curve, first = curves[row.system], 1
        if row.continues in curves:
            first = curves[row.continues].shape[1]
            curve = np.hstack([curves[row.continues][: len(curve), -1:], curve])
            axes.axvline(first, color="0.6", linestyle=":")
        x = first + np.arange(curve.shape[1])
        axes.plot(x, curve.mean(0), label=row.system)
        axes.fill_between(x, curve.min(0), curve.max(0), alpha=0.2)
    axes.set_xlabel("Epochs; after the dotted line, each unit is five adversarial rounds")
    axes.set_ylabel("Oracle NLL (mean and range over seeds)")
    axes.set_title("Learning curves on the oracle")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


def temperature(layout: Layout) -> Figure:
    figure, legend = Figure(layout="constrained"), dict[str, Artist]()
    others = dict.fromkeys(row.system for row in layout.rows if not row.system.startswith("rnnlm"))
    styles = {  # the same in every panel, whichever systems it has
        system: (marker, f"C{number}")
        for number, (system, marker) in enumerate(zip(others, cycle(MARKERS)))
    }
    for axes, records in panels(figure, tidy(layout)):
        table, rows = means(records), layout.by_corpus()[records["corpus"].iloc[0]]
        cooled = sorted((row.temperature, row.system) for row in rows if row.system not in others)
        points = table[["relative_diversity", "perplexity"]]
        line = points.loc[[system for _, system in cooled]]
        axes.plot(*line.to_numpy().T, ".-", color="0.4", label="rnnlm, by temperature")
        for degrees, system in cooled:
            axes.annotate(
                f"{degrees:g}", tuple(line.loc[system]), (-16, 4), textcoords="offset points"
            )
        for system, point in points.drop(line.index).iterrows():
            marker, colour = styles[system]
            axes.scatter(*point, marker=marker, color=colour, label=system, zorder=3)
        axes.set(xlabel="Diversity, % of real text's", ylabel="Perplexity (lower is more fluent)")
        axes.margins(0.12)
        marks, labels = axes.get_legend_handles_labels()
        legend |= zip(labels, marks, strict=True)
    figure.legend(handles=legend.values(), frameon=False, loc="outside lower center", ncols=4)
    figure.suptitle("Fluency against diversity")
    return figure


def leaderboard(layout: Layout) -> Figure:
    figure, data = Figure(layout="constrained"), tables.leaderboard(layout).data
    for axes, ranking in panels(figure, data[data["metric"] == data["ranked_by"]]):
        for role, colour in {"system": "C0", "human": "C2", "control": "0.6"}.items():
            if len(own := ranking[ranking["role"] == role]):
                axes.barh(own["rank"], own["mean"], color=colour, label=role)
        axes.hlines(ranking["rank"], ranking["low"], ranking["high"], color="black")
        axes.set_yticks(ranking["rank"], ranking["system"])
        axes.set_xlabel(f"{ranking['metric'].iloc[0]}, with its 95% interval")
        axes.set_ylim(len(ranking) + 0.7, 0.3)
        axes.legend(frameon=False, loc="lower right")
    figure.set_figheight(max(4.2, 0.25 * data["rank"].max()))
    return figure


KINDS = {kind.__name__: kind for kind in (perplexity, learning_curves, temperature, leaderboard)}
