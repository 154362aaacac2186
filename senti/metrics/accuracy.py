"""The share of outputs that a classifier gives the label that was asked for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from senti.data.sentences import Sentence
from senti.metrics import Column, Metric, Score
from senti.wordlevel.classifier import Classifier

METRIC = Metric(
    [Column("accuracy", "higher", "share", percent_in=("transfer",))],
    tasks=["transfer", "generation"],
    signature="judge:cnn",
    inputs=["classifier"],
    rank=10,
)


def score(outputs: Sequence[Sentence], classifier: Path) -> Iterator[Score]:
    judge = Classifier.load(classifier).judge
    agrees, labels = judge(outputs)[1].numpy(), np.array([output.label for output in outputs])
    yield Score("accuracy", float(agrees.mean()), agrees.astype(int).tolist())
    by_label = {str(label): float(agrees[labels == label].mean()) for label in np.unique(labels)}
    yield Score("accuracy_by_label", by_label)
    if sources := [Sentence(output.source, output.label) for output in outputs if output.source]:
        # A source is clear if it is far from the label that it is to be given.
        yield Score("clarity", None, (1 - judge(sources)[0]).tolist())
