"""The table `verdicts`: whether each claim of the catalogue holds on each corpus."""

from collections.abc import Iterator
from itertools import product

import pandas as pd

from senti import metrics
from senti.report.intervals import Estimate, estimates, gap_cell, gap_record
from senti.report.layout import Claim, Layout, Row
from senti.report.render import Marked, Record, Report

OUTCOMES = ["reversed", "not shown", "holds"]  # from the worst for a claim to the best
STYLES = {"reversed": "italic", "not shown": "plain", "holds": "bold"}
ARROWS = {"higher": "↑", "lower": "↓", None: ""}
LEGEND = (
    "A claim holds if the 95% interval of each of its differences lies on its side of zero, and is "
    "reversed if one lies on the other side. Each row shows the claim's weakest comparison; the "
    "CSV file has them all. Intervals cover the spread between seeds and the sampling of "
    "sentences. With one seed they cover only the second."
)


def with_arrow(metric: str) -> str:
    return f"{metric} {ARROWS[metrics.columns()[metric].better]}".strip()


def comparison(row: Row, other: Row, metric: str, gap: Estimate) -> Record:
    record, column = gap_record(row, other, metric, gap), metrics.columns()[metric]
    sign = 1 if column.better == "higher" else -1
    least, most = sorted([sign * record["low"], sign * record["high"]])
    outcome = "holds" if least > 0 else "reversed" if most < 0 else "not shown"
    cell = gap_cell(gap.value, record["low"], record["high"], column.places(row.task))
    return record | {"outcome": outcome, "gain": sign * gap.value, "cell": cell}


def weakness(record: Record) -> tuple[int, float, float]:
    """Least for the comparison that speaks most against its claim."""
    evidence = 0 if pd.isna(record["p"]) else 1 - record["p"]
    signed = evidence if record["gain"] > 0 else -evidence
    return OUTCOMES.index(record["outcome"]), signed, record["gain"]


def judged_claims(layout: Layout) -> Iterator[list[Record]]:
    """For each claim and corpus its comparisons, the weakest first."""
    rows = {(row.task, row.corpus, row.system): row for row in layout.rows}
    scores = {key: estimates(layout, row) for key, row in rows.items()}
    for (name, claim), corpus in product(layout.claims.items(), layout.notes):
        ours, *theirs = keys = [(claim.task, corpus, system) for system in claim.systems]
        is_measured = all(set(claim.metrics) <= set(scores.get(key, ())) for key in keys)
        if claim.is_about(claim.task, corpus) and is_measured:
            found = [
                comparison(
                    rows[ours], rows[key], metric, scores[ours][metric] - scores[key][metric]
                )
                for key, metric in product(theirs, claim.metrics)
            ]
            found.sort(key=weakness)
            yield [one | {"claim": name, "verdict": found[0]["outcome"]} for one in found]


def shown(claim: Claim, weakest: Record) -> Record:
    verdict, seeds = weakest["verdict"], (weakest["seeds"], weakest["other_seeds"])
    caution = " on one seed" if min(seeds) == 1 else ""
    return {
        "claim": claim.text,
        "verdict": Marked([(verdict, STYLES[verdict]), (caution, "plain")]),
        "corpus": weakest["corpus"],
        "comparison": f"{weakest['system']} minus {weakest['other']}",
        "metric": with_arrow(weakest["metric"]),
        "difference": weakest["cell"],
        "seeds": "{} and {}".format(*seeds),
    }


def claims(layout: Layout) -> Report:
    judged = list(judged_claims(layout))
    if not judged:
        return Report(pd.DataFrame(columns=["claim", "verdict"]), {}, "No claim was measured.")
    blocks: dict[str, list[Record]] = {}
    for weakest, *_ in judged:
        claim = layout.claims[weakest["claim"]]
        blocks.setdefault(claim.heading, []).append(shown(claim, weakest))
    data = pd.DataFrame(record for records in judged for record in records)
    tables = {heading: pd.DataFrame(records) for heading, records in blocks.items()}
    return Report(data.drop(columns=["gain", "cell"]), tables, LEGEND)
