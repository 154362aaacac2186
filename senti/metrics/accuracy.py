"""The share of outputs that a classifier gives the label that was asked for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import regex

from senti.data.sentences import Sentence
from senti.judges.spelling import CLITIC, normal_form
from senti.metrics import Column, Metric, Score
from senti.wordlevel.classifier import Classifier

METRIC = Metric(
    [Column("accuracy", "higher", "share", percent_in=("transfer",))],
    tasks=["transfer", "generation"],
    signature="judge:cnn|form:normal",
    inputs=["classifier"],
    rank=10,
)


def spelt(text: str, pretokenised: bool) -> str:
    """A classifier that learnt from raw text has a tokeniser, which wants only clitics joined."""
    return normal_form(text) if pretokenised else regex.sub(rf"(?i) (?='{CLITIC})", "", text)


def score(outputs: Sequence[Sentence], classifier: Path) -> Iterator[Score]:
    model = Classifier.load(classifier)
    pretokenised = model.language.pretokenised
    texts = [Sentence(spelt(one.text, pretokenised), one.label) for one in outputs]
    agrees, labels = model.judge(texts)[1].numpy(), np.array([one.label for one in outputs])
    yield Score("accuracy", float(agrees.mean()), agrees.astype(int).tolist())
    by_label = {str(label): agrees[labels == label] for label in np.unique(labels)}
    yield Score("accuracy_by_label", {label: float(own.mean()) for label, own in by_label.items()})
    yield Score("outputs_by_label", {label: len(own) for label, own in by_label.items()})
    if sources := [Sentence(spelt(o.source, pretokenised), o.label) for o in outputs if o.source]:
        # A source is clear if it is far from the label that it is to be given.
        yield Score("clarity", None, (1 - model.judge(sources)[0]).tolist())
