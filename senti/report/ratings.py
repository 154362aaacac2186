"""Human ratings: blind sheets go out, and only returned sheets make a figure."""

import csv
import hashlib
import io
import random
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import regex
from pydantic import ValidationError
from scipy import stats

from senti.data.spreadsheet import as_text, read_rows
from senti.errors import SentiError
from senti.files import write
from senti.report import figures
from senti.report.layout import Layout, returned_sheets
from senti.report.render import Report, write_report
from senti.report.tables import wide
from senti.settings import Strict

FORMAT = 1
Ratings = dict[tuple[str, str], float]  # by item and criterion
LEGEND = (
    "Mean over items with its 95% interval. The spread in the CSV file is over items, since one "
    "seed is rated. Agreement is Krippendorff's alpha for interval data. A system is marked old "
    "if its rated texts are no longer among its outputs."
)


INSTRUCTIONS = """\
Each row holds a text that a program may have written. Rate it in each empty column with a whole
number from 1 (worst) to {highest} (best):

{criteria}

Work alone. Ignore lower case and spaces around punctuation. Leave a cell empty if you cannot
judge it. Change nothing else, and return the sheet as CSV (UTF-8) or xlsx.
"""


class Protocol(NamedTuple):
    title: str
    raters: int
    items: int  # for each system and corpus
    highest: int
    criteria: dict[str, str]


PROTOCOLS = {
    "smae": Protocol(
        "SMAE, Table 2: human ratings",
        raters=2,
        items=200,
        highest=10,
        criteria={
            "sentiment": "How clearly does the text have the wanted sentiment?",
            "content": "How well does it keep what the source says, sentiment aside?",
            "fluency": "How grammatical and natural is it?",
        },
    ),
    "sentigan": Protocol(
        "SentiGAN, Figure 3: human ratings",
        raters=3,
        items=100,
        highest=5,
        criteria={"intelligibility": "How easy is the text to understand?"},
    ),
}


class Item(Strict):
    corpus: str
    system: str
    label: str
    text: str
    source: str | None = None


class Key(Strict):
    """Which system wrote what. It holds the texts, so ratings outlive the models."""

    format: int = FORMAT
    criteria: list[str]
    highest: int  # the lowest rating is 1
    items: dict[str, Item]


def read_key(round_folder: Path) -> Key:
    path = round_folder / "key.json"
    try:
        key = Key.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise SentiError(f"{path} is damaged, or needs a newer senti") from error
    if key.format > FORMAT:
        raise SentiError(f"{path} has format {key.format}; it needs a newer senti")
    return key


def draw_items(layout: Layout, size: int, seed: str) -> list[Item]:
    """All rewriters are rated on the same sources."""
    return [
        Item(corpus=row.corpus, system=row.system, label=o.label, text=o.text, source=o.source)
        for row in layout.rows
        for outputs in [layout.outputs(row)]
        if row.task != "transfer" or outputs[0].source is not None
        for o in random.Random(seed).sample(outputs, min(size, len(outputs)))
    ]


def sheet(key: Key, seed: str) -> bytes:
    rewrites = any(item.source is not None for item in key.items.values())
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", *["source", "wanted"] * rewrites, "text", *key.criteria])
    for name, item in random.Random(seed).sample(list(key.items.items()), len(key.items)):
        shown = [*[item.source or "", item.label] * rewrites, item.text]
        writer.writerow([name, *map(as_text, shown), *[""] * len(key.criteria)])
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel the encoding


def start_round(layout: Layout, folder: Path) -> Path:
    """Write key.json and the blank sheets/ of a new round. `folder` is named for a paper."""
    protocol = PROTOCOLS[folder.name]
    target = next(p for n in count(1) if not (p := folder / f"round{n}").exists())
    items = draw_items(layout, protocol.items, target.name)
    # Ids differ between rounds, so that a sheet cannot be filed under the wrong one.
    tag = hashlib.sha256(repr((target.name, items)).encode()).hexdigest()[:5]
    random.Random(tag).shuffle(items)
    named = {f"r{tag}-{number}": item for number, item in enumerate(items, 1)}
    key = Key(criteria=list(protocol.criteria), highest=protocol.highest, items=named)

    write(target / "key.json", key.model_dump_json(indent=1))
    criteria = "\n".join(f"- {name}: {question}" for name, question in protocol.criteria.items())
    write(
        target / "sheets/instructions.txt",
        INSTRUCTIONS.format(highest=key.highest, criteria=criteria),
    )
    for rater in range(1, protocol.raters + 1):
        write(target / f"sheets/rater{rater}.csv", sheet(key, f"{tag} {rater}"))
    (target / "returned").mkdir()
    return target


def letters(text: str) -> str:
    """What no spreadsheet changes in a text."""
    return regex.sub(r"\P{L}", "", unicodedata.normalize("NFC", text.casefold()))


def number(cell: str) -> float | None:
    """The value of `4`, `4.0`, `4,0` or `4E+00`."""
    match = regex.fullmatch(r"'?([+-]?\d+(?:[.,]\d+)?(?:[eE]\+\d+)?)", cell)
    return float(match[1].replace(",", ".")) if match else None


def named_rows(path: Path, needed: list[str]) -> Iterator[dict[str, str]]:
    rows = iter(read_rows(path))
    for row in rows:
        header = [cell.strip().casefold() for cell in row]
        if set(needed) <= set(header):
            yield from (dict(zip(header, map(str.strip, row), strict=False)) for row in rows)
            return
    raise SentiError(f"{path} has no header with the columns {', '.join(needed)}")


def read_sheet(path: Path, key: Key) -> Ratings:
    ratings: Ratings = {}
    for row in named_rows(path, ["id", "text", *key.criteria]):
        name = row.get("id", "").casefold()
        given = {criterion: row[criterion] for criterion in key.criteria if row.get(criterion)}
        if not given or name == "id":
            continue
        if name not in key.items:
            raise SentiError(f"{path}: the id {name!r} is not in this round")
        if letters(row.get("text", "")) != letters(key.items[name].text):
            raise SentiError(f"{path}: the text beside {name} is not the one that was sent out")
        for criterion, cell in given.items():
            value = number(cell)
            if value is None or not 1 <= value <= key.highest:
                raise SentiError(
                    f"{path}: {name} has {criterion} {cell!r}; give 1 to {key.highest}"
                )
            if ratings.setdefault((name, criterion), value) != value:
                raise SentiError(f"{path}: {name} is rated twice")
    if not ratings:
        raise SentiError(f"{path} holds no rating")
    return ratings


def agreement(ratings: pd.DataFrame) -> float:
    """Krippendorff's alpha of a table of items by raters, which may have gaps."""
    shared = ratings[ratings.count(axis=1) > 1]
    counts, spread = shared.count(axis=1), shared.stack().var()
    if not spread > 0:
        return np.nan
    return float(1 - (counts * shared.var(axis=1)).sum() / counts.sum() / spread)


def read_round(paths: list[Path], key: Key) -> pd.DataFrame:
    """Ratings by item and criterion, a column for each sheet."""
    sheets: dict[str, Ratings] = {}
    for path in paths:
        ratings = read_sheet(path, key)
        same = (name for name in sheets if Path(name).stem == path.stem and sheets[name] == ratings)
        if twin := next(same, None):
            raise SentiError(f"{path} is {twin} saved again; keep one of them")
        sheets[path.name] = ratings
    return pd.DataFrame(sheets).rename_axis(["item", "metric"])


def records(layout: Layout, folder: Path, sheets: list[Path]) -> Iterator[dict[str, object]]:
    key, rows = read_key(folder), {(row.corpus, row.system): row for row in layout.rows}
    for metric, table in read_round(sheets, key).groupby("metric"):
        table, alpha = table.droplevel("metric"), agreement(table)
        owners = [(key.items[name].corpus, key.items[name].system) for name in table.index]
        for owner in sorted(set(owners)):
            own = table[[other == owner for other in owners]]
            means, row = own.mean(axis=1), rows.get(owner)
            present = {output.text for output in layout.outputs(row)} if row else set()
            margin = stats.t.ppf(0.975, len(means) - 1) * means.sem()
            yield {
                "paper": folder.parent.name,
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


def report(layout: Layout, folder: Path) -> Report:
    rounds = returned_sheets(folder).items()
    data = pd.DataFrame(row for each, sheets in rounds for row in records(layout, each, sheets))
    shown = data.assign(
        cell=[f"{r.mean:.2f} ({r.low:.2f} to {r.high:.2f})" for r in data.itertuples()],
        system=data["system"].where(data["current"], data["system"] + " (old)"),
    )
    blocks = {}
    for (name, corpus), group in shown.groupby(["round", "corpus"], sort=False):
        alphas = group.drop_duplicates("metric").assign(system="agreement")
        alphas["cell"] = alphas["agreement"].map("{:.2f}".format).replace("nan", "")
        blocks[f"{name}, {corpus}"] = wide(pd.concat([group, alphas]), "metric")
    return Report(data, blocks, LEGEND)


def write_ratings(layout: Layout, folder: Path, output: Path) -> None:
    summary = report(layout, folder)
    write_report(output, PROTOCOLS[folder.name].title, "", summary)
    if folder.name == "sentigan":  # its paper has a figure
        latest = summary.data[summary.data["round"] == summary.data["round"].iloc[-1]]
        intervals = latest.assign(std=latest["high"] - latest["mean"])
        label = "Intelligibility, with 95% interval"
        figures.save(figures.bars(intervals, "intelligibility", label), output.with_suffix(".png"))
