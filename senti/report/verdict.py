"""For each label of a user's corpus: how well the models did, and whether the data was enough."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from senti.report.layout import Layout, Row
from senti.report.render import Report

LEGEND = "The share of texts that a classifier, which no model has met, gives the wanted label."
NEEDED = {"real sentences": 0.6, "generated": 0.85, "rewrites": 0.7}
FLUENT_FROM = 1000  # training sentences of a label


def kind_of(row: Row) -> str:
    if row.system == "real":
        return "real sentences"
    return "rewrites" if row.task == "transfer" else "generated"


def shortcomings(record: dict[str, Any]) -> Iterator[str]:
    if record["real sentences"] < NEEDED["real sentences"]:
        yield "even real sentences are hard to tell from the other labels'"
    for kind in ("generated", "rewrites"):
        if record[kind] < NEEDED[kind]:
            yield f"{kind}: under {NEEDED[kind]:.0%} have the label"
    if record["training sentences"] < FLUENT_FROM:
        yield f"with under {FLUENT_FROM:,} sentences, expect clumsy and repetitive text"


def verdict(layout: Layout) -> Report:
    counts = layout.facts(layout.rows[0].corpus)["labels"]
    shares = {kind_of(row): layout.scores(row)[0]["accuracy_by_label"].value for row in layout.rows}
    records = [
        {"label": label, "training sentences": count}
        | {kind: shares.get(kind, {}).get(label, float("nan")) for kind in NEEDED}
        for label, count in counts.items()
    ]
    faults = ["; ".join(shortcomings(record)) for record in records]
    data = pd.DataFrame(records).assign(
        verdict=[f"not enough: {f}" if f else "enough" for f in faults]
    )
    lacking = ", ".join(label for label, fault in zip(counts, faults, strict=True) if fault)
    heading = (
        f"The data was not enough: add reviews for {lacking}" if lacking else "The data was enough"
    )
    shown = data.assign(
        **{kind: data[kind].map("{:.0%}".format).replace("nan%", "") for kind in NEEDED}
    )
    return Report(data, {heading: shown}, LEGEND)
