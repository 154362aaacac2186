"""What the pretrained judges make of English outputs. docs/judges.md gives the method."""

import hashlib
import json
import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from senti.data.labels import two_sides
from senti.data.sentences import SIDES, Sentence
from senti.data.text import is_english, split_sentences
from senti.errors import SentiError
from senti.files import write
from senti.judges.spelling import normal_form
from senti.metrics import Column, Metric, Score

METRIC = Metric(
    [Column(name, "higher", "%", 1) for name in ("joint", "polarity", "grammar", "similarity")],
    tasks=["transfer", "generation"],
    signature="judges",  # each score brings the panel's own, which names its models
    optional=["memory", "by_sentence", "required"],
    asked_by="judges",
    rank=5,
)
SUBSET = 1000  # of texts without a source
PASS_MARK = 50


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def judged(sentences: Sequence[Sentence], memory: str | None) -> tuple[pd.DataFrame, str]:
    """Each sentence's scores, and their signature. The folder `memory` keeps them, without text."""
    from senti.judges import panel

    signature, known = panel.signature(), dict[str, list[float]]()
    folder = Path(memory, digest(signature)) if memory else None
    for file in sorted(folder.glob("*.json")) if folder else []:
        known |= json.loads(file.read_bytes())
    keys = [
        digest([normal_form(text), label, source and normal_form(source)])
        for text, label, source, _ in sentences
    ]
    if new := {key: one for key, one in zip(keys, sentences, strict=True) if key not in known}:
        found = dict(zip(new, panel.judge(list(new.values())).to_numpy().tolist(), strict=True))
        known |= found
        if folder:
            write(folder / f"{digest(list(found))}.json", json.dumps(found))
    return pd.DataFrame([known[key] for key in keys], columns=panel.METRICS), signature


def sentences_of(output: Sentence) -> list[Sentence]:
    """A rewrite is cut only if its source has as many sentences."""
    texts = split_sentences(output.text) or [output.text]
    sources = split_sentences(output.source) if output.source else [None] * len(texts)
    if len(sources) != len(texts):
        return [output]
    return [Sentence(text, output.label, one) for text, one in zip(texts, sources, strict=True)]


def score(
    outputs: Sequence[Sentence],
    memory: str | None = None,
    by_sentence: bool = False,
    required: bool = True,
) -> Iterator[Score]:
    """Nothing for another language, and no `polarity` or `joint` for a label that takes no side."""
    subset = random.Random(0).sample(outputs, min(SUBSET, len(outputs)))
    if not is_english(" ".join((output.source or output.text)[:200] for output in subset[:200])):
        return
    rewrites = all(output.source is not None for output in outputs)
    chosen = outputs if rewrites or len(outputs) <= SUBSET else subset
    parts = [sentences_of(output) if by_sentence else [output] for output in chosen]
    sentences = [sentence for own in parts for sentence in own]
    labels = pd.Series([sentence.label for sentence in sentences])
    sides = dict(zip(two_sides(set(labels)) or SIDES, SIDES, strict=True))
    asked = [one._replace(label=sides.get(one.label, "positive")) for one in sentences]
    try:
        table, signature = judged(asked, memory)
    except SentiError as error:
        if required:
            raise
        logging.getLogger(__name__).warning("The scores go without the judges: %s", error)
        return
    table.loc[~labels.isin(sides), ["polarity", "joint"]] = float("nan")

    means = table.groupby(pd.Series(parts).explode().index).mean().dropna(axis=1)
    for name in (column.name for column in METRIC.columns if column.name in means):
        yield Score(name, float(means[name].mean()), means[name].tolist(), signature)
    counts = {
        label: {
            name: [int((own[name] >= PASS_MARK).sum()), len(own)] for name in own.dropna(axis=1)
        }
        for label, own in table.groupby(labels)
    }
    yield Score("passed_by_label", counts)
