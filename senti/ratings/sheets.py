"""Starting a round: drawing the items, and writing the sheets and their key."""

import csv
import hashlib
import io
import random
from itertools import count
from pathlib import Path
from typing import NamedTuple

from senti.data.spreadsheet import as_text
from senti.files import write
from senti.ratings.rounds import Item, Key
from senti.report.layout import Layout


class Protocol(NamedTuple):
    items: int  # for each system and corpus
    highest: int
    criteria: dict[str, str]


PROTOCOLS = {
    "smae": Protocol(
        200,
        10,
        {
            "sentiment": "How clearly does the text have the wanted sentiment?",
            "content": "How well does it keep what the source says, sentiment aside?",
            "fluency": "How grammatical and natural is it?",
        },
    ),
    "sentigan": Protocol(100, 5, {"intelligibility": "How easy is the text to understand?"}),
}
INSTRUCTIONS = """\
Each row holds a text that a program may have written. Rate it in each empty column with a whole
number from 1 (worst) to {highest} (best):

{criteria}

Work alone. Ignore lower case and spaces around punctuation. Leave a cell empty if you cannot
judge it. Change nothing else, and return the sheet as CSV (UTF-8) or xlsx.
"""


def draw_items(layout: Layout, results: Path, size: int, seed: str) -> list[Item]:
    """All rewriters are rated on the same sources."""
    return [
        Item(corpus=row.corpus, system=row.system, label=o.label, text=o.text, source=o.source)
        for row in layout.rows
        for outputs in [layout.outputs(results, row)]
        if row.paper != "smae" or outputs[0].source is not None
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


def start_round(layout: Layout, results: Path, folder: Path, paper: str, raters: int) -> Path:
    protocol = PROTOCOLS[paper]
    target = next(p for n in count(1) if not (p := folder / paper / f"round{n}").exists())
    items = draw_items(layout, results, protocol.items, target.name)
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
    for rater in range(1, raters + 1):
        write(target / f"sheets/rater{rater}.csv", sheet(key, f"{tag} {rater}"))
    (target / "returned").mkdir()
    return target
