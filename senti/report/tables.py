"""The kinds of table. Each function of `KINDS` makes one from the runs of its layout."""

import random
from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from senti import metrics
from senti.data.sentences import read_sentences
from senti.report.changes import changes, new_words
from senti.report.claims import claims, with_arrow
from senti.report.intervals import gap_cell, gap_record, resampled
from senti.report.layout import Layout, Row
from senti.report.render import Marked, Record, Report, write_report
from senti.report.verdict import reading, verdict

HEADINGS = {"transfer": "Rewriting", "generation": "Generation", "oracle": "Oracle"}
TIDY = ["paper", "corpus", "system", "metric", "mean", "std", "seeds", "published"]
EXAMPLES = 3  # of each label
CLARITY_EDGES = [0.5, 0.8, 0.95]
CLARITY_BANDS = ["under 0.5", "0.5 to 0.8", "0.8 to 0.95", "0.95 or more"]
MARKS = {"pretrained": "pretrained model", "parallel": "parallel text"}
SPREAD = "Mean ± standard deviation over seeds."
COVERED = "covers the spread between seeds and the sampling of sentences"
CHANGES = "Words that a rewrite brings are in bold, and those that it drops in italics."
HALVES = {"held_out": "Held-out half", "chosen_on": "Half that the judges were chosen on"}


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
            table = blocks[f"{HEADINGS[task]}, {name}"] = wide(block, columns)
            table.insert(1, "seeds", table["system"].map(block.groupby("system")["seeds"].max()))
    legend = [SPREAD] if data["seeds"].max() > 1 else []
    if data["published"].notna().any():
        legend.append("The published figure is in brackets.")
    return Report(data.drop(columns=["cell", "task"]), blocks, " ".join(legend))


def paired_gaps(layout: Layout, rows: list[Row]) -> Iterator[Record]:
    values = {row.system: resampled(layout, row) for row in rows}
    for name in values[rows[0].system]:
        for row, other in combinations([row for row in rows if name in values[row.system]], 2):
            gap = values[row.system][name] - values[other.system][name]
            yield gap_record(row, other, name, gap)


def differences(layout: Layout) -> Report:
    records = [gap for rows in layout.by_corpus().values() for gap in paired_gaps(layout, rows)]
    data = pd.DataFrame(records, columns=[*TIDY, "other", "other_seeds", "low", "high", "p"])
    shown = data.assign(
        cell=list(map(gap_cell, data["mean"], data["low"], data["high"])),
        seeds=list(map("{} and {}".format, data["seeds"], data["other_seeds"])),
    )
    blocks = {
        corpus: group.pivot(
            index=["system", "other", "seeds"], columns="metric", values="cell"
        ).reset_index()
        for corpus, group in shown.groupby("corpus", sort=False)
    }
    return Report(data, blocks, f"System minus other, with a 95% interval that {COVERED}.")


def standings(layout: Layout) -> pd.DataFrame:
    """One corpus's tidy table in order of rank, with intervals and paired differences."""
    data, rows = tidy(layout), {row.system: row for row in layout.rows}
    means = data.pivot(index="system", columns="metric", values="mean")
    ranked_by = next((name for name in ("joint", "accuracy") if name in means), means.columns[0])
    order = list(means[ranked_by].sort_values(ascending=False, kind="stable").index)
    values = {system: resampled(layout, row) for system, row in rows.items()}
    humans = [system for system in order if rows[system].role == "human"]
    anchors = dict(zip(["best", "best_human"], [order[0], *humans], strict=False))
    anchors |= {system: system for system in layout.against if system in rows}

    def additions(system: str, metric: str) -> Record:
        record: Record = {"rank": order.index(system) + 1, "ranked_by": ranked_by}
        record |= {"role": rows[system].role} | {use: use in rows[system].uses for use in MARKS}
        if (own := values[system].get(metric)) is not None:
            record["low"], record["high"] = own.interval()
            for name, other in anchors.items():
                if metric in values[other]:
                    gap = own - values[other][metric]
                    record |= zip(gap_columns(name), [gap.value, *gap.interval()], strict=True)
        if metric == ranked_by:
            record["below_best"] = record.get("minus_best_high", 0) < 0
        return record

    more = pd.DataFrame(map(additions, data["system"], data["metric"]))
    return data.join(more).sort_values("rank", kind="stable")


def gap_columns(anchor: str) -> list[str]:
    return [f"minus_{anchor}{end}" for end in ("", "_low", "_high")]


def board(records: pd.DataFrame) -> pd.DataFrame:
    """A row for each system. Humans and controls do not compete for bold."""
    ranking = records[records["metric"] == records["ranked_by"]].set_index("system")
    table = ranking[["seeds"]].copy()
    for name, own in records.set_index("system").groupby("metric", sort=False):
        better = metrics.columns()[name].better
        best = own["mean"][own["role"] == "system"].agg("min" if better == "lower" else "max")
        styles = np.where((own["mean"] == best) & (own["role"] == "system"), "bold", "plain")
        cells = own["cell"].str.partition(" (")[0]  # without the published figure
        cells += own["below_best"].map({True: "†"}).fillna("")
        shown = [Marked([pair]) for pair in zip(cells, styles, strict=True)]
        table[with_arrow(name)] = pd.Series(shown, own.index)
        if name == own["ranked_by"].iloc[0]:
            if "low" in own:
                table["95% interval"] = own["low"].combine(own["high"], "{:.1f} to {:.1f}".format)
            table[list(MARKS.values())] = own[list(MARKS)].map({True: "yes", False: ""}.get)
    return table.fillna("").reset_index()


def leaderboard(layout: Layout) -> Report:
    parts, blocks = [], {}
    for corpus, rows in layout.by_corpus().items():
        parts.append(records := standings(layout.model_copy(update={"rows": rows})))
        ranking = records[records["metric"] == records["ranked_by"]]
        blocks[f"{corpus}, by {ranking['metric'].iloc[0]}"] = board(records)
        gaps = {
            f"minus {anchor}": list(map(gap_cell, *ranking[gap_columns(anchor)].to_numpy().T))
            for anchor in ("best", "best_human", *layout.against)
            if f"minus_{anchor}" in ranking
        }
        heading = f"{corpus}, paired differences in {ranking['metric'].iloc[0]}"
        blocks[heading] = ranking[["system", "seeds"]].assign(**gaps)
    legend = (
        f"{SPREAD} The best system of each column is in bold. "
        f"†: below the first row by a paired 95% interval. Every interval {COVERED}."
    )
    return Report(pd.concat(parts).drop(columns=["cell", "task"]), blocks, legend)


def agreement(files: Mapping[str, Path], names: list[str], **settings: Any) -> Report:
    """The metrics `names` of each rated rewrite, against its ratings."""
    from senti.judges import validation

    ratings = validation.read_ratings(files["ratings"])
    # The rated human wrote the first reference, so every rewrite meets the others only.
    references = {
        validation.respelt(one.text): list(one.references or [])[1:]
        for one in read_sentences(files["sentences"])
    }
    outputs = [
        o._replace(references=references[o.source or ""]) for o in validation.as_sentences(ratings)
    ]
    found: dict[str, Any] = {}
    for name in names:
        if name == "bleu":
            alone = [metrics.measure(name, [output]) for output in outputs]
            found |= {key: [scores[key].value for scores in alone] for key in alone[0]}
            found["success_bleu"] = np.multiply(found["bleu"], found["accuracy"])
        else:
            scores = metrics.measure(name, outputs, **files, **settings)
            found |= {key: scores[key].each for key in scores if key in metrics.columns()}
    found["perplexity"] = [log10 / tokens for log10, tokens in found["perplexity"]]
    data = validation.agreement(ratings, pd.DataFrame(found))
    shown = data.rename(columns={"metric": "system"}).assign(
        cell=list(
            map("{:.2f} ({:.2f} to {:.2f})".format, data["value"], data["low"], data["high"])
        ),
        against=data["rated"] + ", " + data["statistic"],
    )
    blocks = {
        f"{HALVES[split]}, by {level}": wide(own, "against").rename(columns={"system": "metric"})
        for (split, level), own in shown.groupby(["split", "level"])
    }
    legend = (
        "With 95% intervals from resampling sources. success is 4 or more on all three ratings. "
        "perplexity enters as its negative logarithm, and success_bleu as 0 for a failed rewrite."
    )
    return Report(data, blocks, legend)


def drawn(items: list[Any], count: int) -> list[Any]:
    """Examples are drawn by a fixed seed, never picked."""
    places = random.Random(0).sample(range(len(items)), min(count, len(items)))
    return [items[place] for place in sorted(places)]


def example_records(layout: Layout, row: Row) -> Iterator[Record]:
    outputs = layout.outputs(row)
    for label in sorted({output.label for output in outputs}):
        own = [output for output in outputs if output.label == label]
        for number, (text, _, source, _) in enumerate(drawn(own, EXAMPLES), 1):
            record = {"corpus": row.corpus, "system": row.system, "label": label, "text": text}
            if source is not None:
                record |= {"source": source, "new_words": " ".join(new_words(source, text))}
            yield record | {"example": number}


def blocks_by(data: pd.DataFrame, heading: str, keys: list[str], shown: list[str]) -> Record:
    return {heading.format(*key): group[shown] for key, group in data.groupby(keys, sort=False)}


def with_changes(data: pd.DataFrame, rewrite: str) -> pd.DataFrame:
    """The column `source` and that of its rewrites, each with its own words marked."""
    sources, rewrites = zip(*map(changes, data["source"], data[rewrite]), strict=True)
    return data.assign(**{"source": list(sources), rewrite: list(rewrites)})


def examples(layout: Layout) -> Report:
    data = pd.DataFrame(record for row in layout.rows for record in example_records(layout, row))
    legend = "Drawn at random from the first seed's outputs."
    if "source" not in data:
        blocks = blocks_by(data, "{}, {}", ["corpus", "system"], ["label", "text"])
        return Report(data, blocks, legend)
    shown = with_changes(data, "text").rename(columns={"label": "to", "text": "rewrite"})
    if data["system"].nunique() == 1:
        blocks = blocks_by(shown, "{}, to {}", ["corpus", "to"], ["source", "rewrite"])
    else:
        shown["source"] = data["source"]
        blocks = blocks_by(shown, "To {}: {}", ["to", "source"], ["system", "rewrite"])
    return Report(data, blocks, f"{legend} {CHANGES}")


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
    shown = with_changes(data, "failed_rewrite").rename(columns={"cell": "failed, %"})
    columns = ["clarity", "sentences", "seeds", "failed, %", "source", "failed_rewrite"]
    legend = "Clarity is the evaluator's probability of the source's own label. Examples are drawn."
    blocks = blocks_by(shown, "{}, {}", ["corpus", "system"], columns)
    return Report(data.drop(columns="cell"), blocks, f"{legend} {CHANGES}")


KINDS = {
    kind.__name__: kind
    for kind in (summary, leaderboard, differences, claims, examples, errors, verdict, reading)
}


def write_table(kind: str, layout: Layout, output: Path) -> None:
    write_report(output, layout.title, layout.caption, KINDS[kind](layout), layout.footnote())
