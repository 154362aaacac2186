"""Oracle NLL of the samples that a generator kept while it trained."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from senti.data.oracle import Oracle, sequences
from senti.data.sentences import Sentence
from senti.metrics import Metric, Score
from senti.training.model_file import SAMPLES, read_model_file
from senti.wordlevel.language import Language

METRIC = Metric(
    [],
    tasks=["oracle"],
    signature="per:token",
    inputs=["oracle_file", "own_model"],
    asked_by="learning_curves",
)


def score(outputs: Sequence[Sentence], oracle_file: Path, own_model: Path) -> Iterator[Score]:
    header, tensors = read_model_file(own_model)
    language, judge = Language(**header["language"]), Oracle(oracle_file)
    points = [tensors[name].tolist() for name in sorted(tensors) if name.startswith(SAMPLES)]
    yield Score("curve", [judge.nll(sequences(map(language.decode, rows))) for rows in points])
