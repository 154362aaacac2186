"""The tables of `senti train`: how a file was read, and whether it held enough of each label."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from senti.data.privacy import KINDS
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
    rows = reversed(layout.rows)  # the first system of each kind is the one that is handed over
    shares = {kind_of(row): layout.scores(row)[0]["accuracy_by_label"].value for row in rows}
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


def reading(layout: Layout) -> Report:
    corpus = layout.rows[0].corpus
    facts, counts = layout.facts(corpus, "reading.json"), layout.facts(corpus)
    data = pd.DataFrame(
        [
            (label, facts["labels"][label], *row.values())
            for label, row in facts["examples"].items()
        ],
        columns=["label", "rows", "label in the file", "text"],
    )
    removed = pd.DataFrame(
        [(words, counts.get(kind, 0)) for kind, words in KINDS.items()],
        columns=["it held", "sentences"],
    )
    return Report(data, {"A row of each label": data, "Removed as private": removed})
