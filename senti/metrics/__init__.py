"""Metrics. Each file here declares `METRIC` and defines `score(outputs, **inputs)`."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from senti.data.sentences import Sentence, read_sentences
from senti.declarations import declared
from senti.errors import SentiError
from senti.files import write

FOLDER = Path(__file__).parent
Task = Literal["transfer", "generation", "oracle"]


@dataclass(frozen=True)
class Column:
    """One number that a metric reports, and how tables show it."""

    name: str
    better: Literal["higher", "lower"] | None
    unit: str = ""
    decimals: int = 3
    percent_in: tuple[Task, ...] = ()  # tasks whose tables give this share in percent

    def scale(self, task: str) -> int:
        return 100 if task in self.percent_in else 1

    def places(self, task: str) -> int:
        return self.decimals - 2 if task in self.percent_in else self.decimals


@dataclass(frozen=True)
class Metric:
    """docs/metrics.md lists the inputs. One that names another metric brings that one's scores."""

    columns: list[Column]
    tasks: list[Task]
    signature: str
    inputs: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)  # inputs that it can do without
    asked_by: str | None = None  # a config switch or a kind of figure; by default it always runs
    note: str = ""  # for the caption of each table that has it
    rank: int = 50  # lower ones come first in a table


@dataclass(frozen=True)
class Score:
    name: str
    value: Any  # a number, if the name is a column's
    each: list[Any] | None = None  # statistics of each output, from which intervals are drawn
    signature: str | None = None  # by default, the metric's


Scores = dict[str, Score]


@cache
def catalogue() -> dict[str, Metric]:
    """Every metric by the name of its file, read without importing it."""
    found = {path.stem: declared(path, "METRIC") for path in sorted(FOLDER.glob("[!_.]*.py"))}
    return dict(sorted(found.items(), key=lambda entry: entry[1].rank))


def columns() -> dict[str, Column]:
    return {column.name: column for metric in catalogue().values() for column in metric.columns}


def applicable(task: str, at_hand: Collection[str], asked: Collection[str] = ()) -> list[str]:
    """The metrics of `task` that the inputs `at_hand` allow."""

    def can_have(name: str) -> bool:
        if metric := catalogue().get(name):
            return all(map(can_have, metric.inputs))
        return name in at_hand

    return [
        name
        for name, metric in catalogue().items()
        if task in metric.tasks and metric.asked_by in (None, *asked) and can_have(name)
    ]


def measure(name: str, outputs: Sequence[Sentence], **given: Any) -> Scores:
    """One metric of `outputs`. Other metrics that it needs are measured too, unless given."""
    if name not in catalogue():
        raise SentiError(f"unknown metric {name!r}; the metrics are {', '.join(catalogue())}")
    metric = catalogue()[name]
    if all(output.source is not None for output in outputs):
        given["sources"] = [output.source for output in outputs]
    for needed in metric.inputs:
        if needed not in given and needed not in catalogue():
            raise SentiError(f"the metric {name} needs the input {needed!r}")
        if needed not in given:
            given[needed] = measure(needed, outputs, **given)
    inputs = {key: given[key] for key in metric.inputs + metric.optional if key in given}
    return {
        score.name: replace(score, signature=score.signature or metric.signature)
        for score in import_module(f"{__name__}.{name}").score(outputs, **inputs)
    }


def write_scores(path: Path, scores: Iterable[Score]) -> None:
    fields: dict[str, Any] = {}
    for score in scores:
        fields |= {score.name: score.value, f"{score.name}_signature": score.signature}
        if score.each is not None:
            fields[f"{score.name}_each"] = score.each
    write(path, json.dumps(fields))


def read_scores(path: Path) -> Scores:
    fields = json.loads(path.read_bytes())
    return {
        name: Score(name, value, fields.get(f"{name}_each"), fields.get(f"{name}_signature"))
        for name, value in fields.items()
        if not name.endswith(("_each", "_signature"))
    }


def measure_files(files: Mapping[str, Path], output: Path, name: str, **values: Any) -> None:
    """`files` are the outputs and the inputs. A metric is given sentences and scores ready read."""
    for key, path in files.items():
        if key in catalogue():
            values[key] = read_scores(path)
        else:
            values[key] = read_sentences(path) if path.suffix == ".jsonl" else path
    write_scores(output, measure(name, **values).values())
