"""Oracle NLL of samples, never without the distinct 4-gram ratio that exposes a collapse."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from torch import Tensor

from senti.data.oracle import Oracle, sequences
from senti.data.sentences import Sentence
from senti.metrics import Column, Metric, Score

METRIC = Metric(
    [
        Column("oracle_nll", "lower", "nats"),
        Column("distinct_4grams", "higher", "share"),
        Column("samples", None, decimals=0),
    ],
    tasks=["oracle"],
    signature="per:token",
    inputs=["oracle_file"],
    rank=10,
)


def distinct_share(rows: Tensor, order: int = 4) -> float:
    grams = rows.unfold(1, order, 1).reshape(-1, order).tolist()
    return len(set(map(tuple, grams))) / len(grams)


def score(outputs: Sequence[Sentence], oracle_file: Path) -> Iterator[Score]:
    rows = sequences(output.text for output in outputs)
    yield Score("oracle_nll", Oracle(oracle_file).nll(rows))
    yield Score("distinct_4grams", distinct_share(rows))
    yield Score("samples", len(rows))
