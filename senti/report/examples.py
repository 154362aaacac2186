"""Example outputs. They are drawn by a fixed seed, never picked."""

import random
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from senti.report.layout import Layout
from senti.report.render import Marked, Report
from senti.wordlevel.tokeniser import normalise

LEGEND = "Drawn at random from the first seed's outputs."
COUNT = 6


def drawn(size: int, count: int = COUNT) -> list[int]:
    return sorted(random.Random(0).sample(range(size), min(count, size)))


def marked(text: str, source: str) -> Marked:
    known = set(normalise(source).split())
    spaced = len(known) > 1  # else the whole of a Chinese sentence would be one new word
    return Marked((word, spaced and normalise(word) not in known) for word in text.split())


def records(layout: Layout, results: Path) -> Iterator[dict[str, object]]:
    for row in layout.rows:
        outputs = layout.outputs(results, row)
        for label in sorted({output.label for output in outputs}):
            own = [output for output in outputs if output.label == label]
            for number, index in enumerate(drawn(len(own), COUNT // 2), 1):
                text, _, source, _ = own[index]
                record = {"corpus": row.corpus, "system": row.system, "label": label, "text": text}
                if source is not None:
                    new_words = " ".join(word for word, new in marked(text, source) if new)
                    record |= {"source": source, "new_words": new_words}
                yield record | {"example": number}


def report(layout: Layout, results: Path) -> Report:
    data = pd.DataFrame(records(layout, results))
    if "source" not in data:
        groups = data.groupby(["corpus", "system"], sort=False)
        return Report(data, {", ".join(key): group[["label", "text"]] for key, group in groups})
    shown = data.assign(
        text=[marked(*pair) for pair in zip(data["text"], data["source"], strict=True)]
    )
    if data["system"].nunique() == 1:
        groups = shown.groupby("corpus", sort=False)
        return Report(data, {key: group[["source", "label", "text"]] for key, group in groups})
    groups = shown.groupby(["label", "source"], sort=False)
    return Report(
        data, {f"To {to}: {text}": group[["system", "text"]] for (to, text), group in groups}
    )
