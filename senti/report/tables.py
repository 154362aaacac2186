"""The kinds of table. Each function of `KINDS` makes one from the runs of its layout."""

import random
from collections.abc import Iterator
from importlib import import_module
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from senti import metrics
from senti.data.privacy import KINDS as PRIVATE_DETAILS
from senti.report.layout import Layout, Row
from senti.report.render import Marked, Report, write_report
from senti.wordlevel.tokeniser import normalise

HEADINGS = {"transfer": "Rewriting", "generation": "Generation", "oracle": "Oracle"}
TIDY = ["paper", "corpus", "system", "metric", "mean", "std", "seeds", "published"]
RESAMPLES = 1000
EXAMPLES = 3  # of each label
CLARITY_EDGES = [0.5, 0.8, 0.95]
CLARITY_BANDS = ["under 0.5", "0.5 to 0.8", "0.8 to 0.95", "0.95 or more"]
NEEDED = {"real sentences": 0.6, "generated": 0.85, "rewrites": 0.7}
FLUENT_FROM = 1000  # training sentences of a label
Record = dict[str, Any]


def over_seeds(row: Row, metric: str, values: Any, decimals: int) -> Record:
    """A row of a tidy table, and under `cell` how a page shows it."""
    mean, std = pd.Series(values).mean(), pd.Series(values).std()
    cell = f"{mean:.{decimals}f}" + (f" ± {std:.{decimals}f}" if len(values) > 1 else "")
    if (published := row.published.get(metric)) is not None:
        cell += f" ({published:g})"
    numbers = {"mean": mean, "std": std, "seeds": len(values), "published": published}
    return {**row.names(), "metric": metric, **numbers, "cell": cell}


def tidy(layout: Layout) -> pd.DataFrame:
    records, columns = [], metrics.columns()
    for row in layout.rows:
        seeds = layout.scores(row)
        for name in layout.columns or {name: None for scores in seeds for name in scores}:
            if name in columns and (found := [scores[name] for scores in seeds if name in scores]):
                values = [columns[name].scale(row.task) * score.value for score in found]
                record = over_seeds(row, name, values, columns[name].places(row.task))
                records.append(record | {"signature": found[0].signature, "task": row.task})
    return pd.DataFrame(records)


def wide(records: pd.DataFrame, columns: str) -> pd.DataFrame:
    table = records.pivot(index="system", columns=columns, values="cell")
    return table.loc[records["system"].unique(), records[columns].unique()].fillna("").reset_index()


def summary(layout: Layout) -> Report:
    """A block for each corpus, except that generators on several get one for each metric."""
    data, blocks = tidy(layout), {}
    for task, records in data.groupby("task", sort=False):
        side_by_side = task == "generation" and records["corpus"].nunique() > 1
        by, columns = ("metric", "corpus") if side_by_side else ("corpus", "metric")
        for name, block in records.groupby(by, sort=False):
            blocks[f"{HEADINGS[task]}, {name}"] = wide(block, columns)
    legend = "Mean ± standard deviation over seeds; the published figure is in brackets."
    return Report(data.drop(columns=["cell", "task"]), blocks, legend)


def resample_weights(sentences: int) -> np.ndarray:
    """How often each sentence counts (1 + RESAMPLES, sentences); the first row is the test set."""
    draws = np.random.default_rng(0).multinomial(sentences, [1 / sentences] * sentences, RESAMPLES)
    return np.vstack([np.ones(sentences), draws])


def weighted(metric: str, each: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A score under each row of `weights`: a mean, or what the metric's `total` makes of sums."""
    if each.ndim == 1:
        return weights @ each / len(each)
    total = import_module(f"senti.metrics.{metric}").total
    return np.array([total(sums) for sums in weights @ each])


def resampled(layout: Layout, row: Row) -> dict[str, np.ndarray]:
    """Each column that has statistics for each sentence, as values (seeds, 1 + RESAMPLES)."""
    seeds, found = layout.scores(row), {}
    for metric in row.metrics:
        for column in metrics.catalogue()[metric].columns:
            if all(column.name in scores and scores[column.name].each for scores in seeds):
                each = np.array([scores[column.name].each for scores in seeds])
                weights = resample_weights(each.shape[1])
                values = np.array([weighted(metric, seed, weights) for seed in each])
                found[column.name] = column.scale(row.task) * values
    return found


def paired_gaps(layout: Layout, rows: list[Row]) -> Iterator[Record]:
    values = {row.system: resampled(layout, row) for row in rows}
    for name in values[rows[0].system]:
        for row, other in combinations([row for row in rows if name in values[row.system]], 2):
            gaps = values[row.system][name] - values[other.system][name]
            low, high = np.percentile(gaps.mean(0)[1:], [2.5, 97.5])
            cell = f"{gaps[:, 0].mean():+.1f} ({low:+.1f} to {high:+.1f})"
            more = {"published": None, "other": other.system, "low": low, "high": high}
            yield over_seeds(row, name, gaps[:, 0], 1) | more | {"cell": cell}


def differences(layout: Layout) -> Report:
    """Paired bootstrap intervals (Koehn 2004)."""
    records = [gap for rows in layout.by_corpus().values() for gap in paired_gaps(layout, rows)]
    data = pd.DataFrame(records, columns=[*TIDY, "other", "low", "high", "cell"])
    blocks = {
        corpus: group.pivot(
            index=["system", "other"], columns="metric", values="cell"
        ).reset_index()
        for corpus, group in data.groupby("corpus", sort=False)
    }
    legend = "System minus other, mean over seeds, with a 95% interval from resampling sentences."
    return Report(data.drop(columns="cell"), blocks, legend)


def drawn(items: list[Any], count: int) -> list[Any]:
    """Examples are drawn by a fixed seed, never picked."""
    places = random.Random(0).sample(range(len(items)), min(count, len(items)))
    return [items[place] for place in sorted(places)]


def marked(text: str, source: str) -> Marked:
    known = set(normalise(source).split())
    spaced = len(known) > 1  # else the whole of a Chinese sentence would be one new word
    return Marked((word, spaced and normalise(word) not in known) for word in text.split())


def example_records(layout: Layout, row: Row) -> Iterator[Record]:
    outputs = layout.outputs(row)
    for label in sorted({output.label for output in outputs}):
        own = [output for output in outputs if output.label == label]
        for number, (text, _, source, _) in enumerate(drawn(own, EXAMPLES), 1):
            record = {"corpus": row.corpus, "system": row.system, "label": label, "text": text}
            if source is not None:
                new_words = " ".join(word for word, new in marked(text, source) if new)
                record |= {"source": source, "new_words": new_words}
            yield record | {"example": number}


def blocks_by(data: pd.DataFrame, heading: str, keys: list[str], shown: list[str]) -> Record:
    return {heading.format(*key): group[shown] for key, group in data.groupby(keys, sort=False)}


def examples(layout: Layout) -> Report:
    data = pd.DataFrame(record for row in layout.rows for record in example_records(layout, row))
    if "source" not in data:
        blocks = blocks_by(data, "{}, {}", ["corpus", "system"], ["label", "text"])
    else:
        shown = data.assign(text=list(map(marked, data["text"], data["source"])))
        if data["system"].nunique() == 1:
            blocks = blocks_by(shown, "{}", ["corpus"], ["source", "label", "text"])
        else:
            blocks = blocks_by(shown, "To {}: {}", ["label", "source"], ["system", "text"])
    return Report(data, blocks, "Drawn at random from the first seed's outputs.")


def error_records(layout: Layout, row: Row) -> Iterator[Record]:
    seeds, outputs = layout.scores(row), layout.outputs(row)
    failed = 1 - np.array([scores["accuracy"].each for scores in seeds])  # (seeds, sentences)
    bands = np.digitize(np.array(seeds[0]["clarity"].each), CLARITY_EDGES)
    for band in np.unique(bands):
        inside = bands == band
        failures = drawn([outputs[place] for place in np.flatnonzero(inside & failed[0])], 1)
        yield over_seeds(row, "failure_rate", 100 * failed[:, inside].mean(1), 1) | {
            "clarity": CLARITY_BANDS[band],
            "sentences": int(inside.sum()),
            "source": failures[0].source if failures else "",
            "failed_rewrite": failures[0].text if failures else "",
        }


def errors(layout: Layout) -> Report:
    """SMAE's error analysis: how often a rewrite fails, by how clear its source's sentiment is."""
    data = pd.DataFrame(record for row in layout.rows for record in error_records(layout, row))
    shown = data.rename(columns={"cell": "failed, %"})
    columns = ["clarity", "sentences", "failed, %", "source", "failed_rewrite"]
    legend = "Clarity is the evaluator's probability of the source's own label. Examples are drawn."
    blocks = blocks_by(shown, "{}, {}", ["corpus", "system"], columns)
    return Report(data.drop(columns="cell"), blocks, legend)


def kind_of(row: Row) -> str:
    if row.system == "real":
        return "real sentences"
    return "rewrites" if row.task == "transfer" else "generated"


def shortcomings(record: Record) -> Iterator[str]:
    if record["real sentences"] < NEEDED["real sentences"]:
        yield "even real sentences are hard to tell from the other labels'"
    for kind in ("generated", "rewrites"):
        if record[kind] < NEEDED[kind]:
            yield f"{kind}: under {NEEDED[kind]:.0%} have the label"
    if record["training sentences"] < FLUENT_FROM:
        yield f"with under {FLUENT_FROM:,} sentences, expect clumsy and repetitive text"


def verdict(layout: Layout) -> Report:
    """For `senti train`: whether the file held enough of each label."""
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
    legend = "The share of texts that a classifier, which no model has met, gives the wanted label."
    return Report(data, {heading: shown}, legend)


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


KINDS = {kind.__name__: kind for kind in (summary, differences, examples, errors, verdict, reading)}


def write_table(kind: str, layout: Layout, output: Path) -> None:
    write_report(output, layout.title, layout.full_caption(), KINDS[kind](layout))
