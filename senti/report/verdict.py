"""The tables that `senti train` has to itself: whether the models will do, and what was read."""

import math
from collections.abc import Iterator

import pandas as pd

from senti import metrics
from senti.data.inspection import MOST_SENTENCES
from senti.data.privacy import KINDS as PRIVATE_DETAILS
from senti.report.layout import Layout, Row
from senti.report.render import Marked, Record, Report

NEEDED = {"real sentences": 0.6, "generated": 0.85, "rewrites": 0.7}
NEEDED_GRAMMAR = 0.8
FLUENT_FROM = 1000  # training sentences of a label


def kind_of(row: Row) -> str:
    if row.system == "real":
        return "real sentences"
    return "rewrites" if row.task == "transfer" else "generated"


def share_cell(count: int, total: int) -> str:
    """With Wilson's 95% interval."""
    z = 1.96
    middle = (count + z**2 / 2) / (total + z**2)
    half = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return (
        f"{count / total:.0%}: {count} of {total} ({abs(middle - half):.0%} to {middle + half:.0%})"
    )


def passes(scores: metrics.Scores, label: str) -> Record:
    """(count, total) of a label's texts that have it, and that are grammatical, where judged."""
    judged = scores["passed_by_label"].value.get(label, {}) if "passed_by_label" in scores else {}
    found = {"grammatical": judged["grammar"]} if judged else {}
    if "polarity" in judged:
        return {"judge": "pretrained", "has the label": judged["polarity"], **found}
    total = scores["outputs_by_label"].value[label]
    count = round(total * scores["accuracy_by_label"].value[label])
    return {"judge": "your classifier", "has the label": (count, total), **found}


def shortcomings(row: Row, own: Record, real: Record, sentences: int) -> Iterator[str]:
    def share(record: Record, what: str) -> float:
        count, total = record.get(what, (1, 1))
        return count / total

    needed = NEEDED[kind_of(row)]
    if own["judge"] == "pretrained":  # it fails a plain fact, as many real sentences are
        needed *= share(real, "has the label")
    if share(own, "has the label") < needed:
        yield f"under {needed:.0%} have the label"
    if share(own, "grammatical") < (needed := NEEDED_GRAMMAR * share(real, "grammatical")):
        yield f"under {needed:.0%} are grammatical"
    learns_alone = row.system != "real" and "pretrained" not in row.uses
    if learns_alone and "grammatical" not in own and sentences < FLUENT_FROM:
        yield f"with under {FLUENT_FROM:,} sentences, expect clumsy and repetitive text"


def marked(verdict: str) -> Marked:
    word, colon, faults = verdict.partition(":")
    return Marked([(word, "italic" if faults else "bold"), (colon + faults, "plain")])


def verdict(layout: Layout) -> Report:
    """For `senti train`: whether the models are good enough, and whether more data may help."""
    counts = layout.facts(layout.rows[0].corpus)["labels"]
    # The first system of each kind is the one that is handed over.
    rows = {kind_of(row): row for row in reversed(layout.rows)}
    scores = {kind: layout.scores(rows[kind])[0] for kind in NEEDED if kind in rows}
    records, lacking, weak = [], dict[str, None](), dict[str, None]()
    for label, sentences in counts.items():
        found = {
            k: passes(s, label) for k, s in scores.items() if label in s["outputs_by_label"].value
        }
        for kind, own in found.items():
            row = rows[kind]
            faults = "; ".join(shortcomings(row, own, found.get("real sentences", {}), sentences))
            if faults:
                may_help = "pretrained" not in row.uses and sentences < MOST_SENTENCES
                (lacking if may_help else weak)[label] = None
            records.append(
                {
                    "label": label,
                    "training sentences": sentences,
                    "texts": kind,
                    "system": row.system,
                }
                | {
                    key: value if key == "judge" else share_cell(*value)
                    for key, value in own.items()
                }
                | {"verdict": f"not enough: {faults}" if faults else "enough"}
            )
    headings = [f"The data was not enough: add reviews for {', '.join(lacking)}"] if lacking else []
    if weak:
        headings.append(f"A model falls short for {', '.join(weak)}, and more data may not mend it")
    data = pd.DataFrame(records).fillna("")
    legend = (
        "Each share has its count and 95% interval. The judges had no part in training. The "
        "pretrained ones read English, by sentence, and what they ask of a model is set by real "
        "sentences. A sentence that the rewriter left unchanged counts as it stands."
    )
    if "grammatical" not in data:
        legend += " Grammar was not judged, so read the examples."
    shown = data.drop(columns="verdict")
    shown.insert(1, "texts", shown.pop("texts"))
    shown.insert(2, "verdict", data["verdict"].map(marked))
    return Report(data, {". ".join(headings) or "The data was enough": shown}, legend)


def reading(layout: Layout) -> Report:
    """For `senti train`: a row of each label, and what was removed as private."""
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
        [(words, counts.get(kind, 0)) for kind, words in PRIVATE_DETAILS.items()],
        columns=["it held", "sentences"],
    )
    return Report(data, {"A row of each label": data, "Removed as private": removed})
