"""From a config to the runs that it asks for, with every name and setting checked."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from senti import methods, metrics
from senti.declarations import declared
from senti.errors import SentiError
from senti.workflow.config import Config, Sampling, System

REAL = "real"  # held-out sentences, scored like a system's outputs
COPY, HUMAN = "copy", "human"  # on the leaderboard: the input itself, and its first reference
CONTROLS = list(declared(Path(__file__).parents[1] / "judges/validation.py", "CONTROLS"))
B = TypeVar("B", bound=BaseModel)


@dataclass(frozen=True)
class Run:
    """One system on one corpus."""

    method: str
    task: str
    settings: dict[str, Any]
    sampling: Sampling
    start_from: str | None
    trained_as: str  # the system whose model it samples: itself, unless only sampling differs


def validated(kind: type[B], values: Mapping[str, Any], *place: str) -> B:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, (*place, *fault['loc'])))}: "
            + ("unknown key" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        ]
        raise SentiError("; ".join(faults)) from None


def require(names: Iterable[str | None], known: Collection[str], place: str) -> None:
    for name in names:
        if name is not None and name not in known:
            raise SentiError(f"{place}: {name!r} is not one of {', '.join(known)}")


def swept(config: Config) -> dict[str, System]:
    """A system for each combination of the values under `sweep`."""
    require(config.sweep, config.systems, "sweep")
    return {
        "_".join([name, *(f"{key}_{value}" for key, value in settings.items())]): System(
            like=name, settings=settings
        )
        for name, grid in config.sweep.items()
        for values in product(*grid.values())
        for settings in [dict(zip(grid, values, strict=True))]
    }


class Plan:
    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.config = config = validated(Config, raw)
        sweep = swept(config)
        self.systems = config.systems | sweep
        humans = max(map(self.humans, config.corpora), key=len)
        self.names = [REAL, *CONTROLS, *(humans or [HUMAN]), *self.systems, *config.released]
        self.check_names()
        self.runs = {
            (corpus, name): self.resolve(corpus, name)
            for corpus in config.corpora
            for name in self.systems
        }
        self.chosen = list(dict.fromkeys([*(config.build.systems or config.systems), *sweep]))
        tasks = [
            (name, task) for name in config.build.corpora for task in config.corpora[name].tasks
        ]
        if not any(self.systems_for(*pair) for pair in tasks):
            raise SentiError("build: none of these systems runs on any of these corpora")

    def humans(self, corpus: str) -> list[str]:
        """A row for each file of references."""
        parts = self.config.corpora[corpus].splitting().parts
        count = min((len(part.references) for part in parts if part.references), default=0)
        return [HUMAN, *(f"{HUMAN}{number}" for number in range(2, count + 1))][:count]

    def check_names(self) -> None:
        config, corpora = self.config, self.config.corpora
        groups = ["*", "released", REAL]
        for name, count in Counter(["*", "released", *self.names]).items():
            if count > 1:
                raise SentiError(f"the name {name!r} is taken; give that system another")
        require(config.build.corpora, corpora, "build.corpora")
        require(config.build.systems or [], self.systems, "build.systems")
        require(config.build.tables or [], config.tables, "build.tables")
        for name, source in config.sources.items():
            require([source.oracle], config.sources, f"sources.{name}.oracle")
        for name, corpus in corpora.items():
            require([corpus.oracle], config.sources, f"corpora.{name}.oracle")
            for file in corpus.sources() if name in config.build.corpora else []:
                if file not in config.sources and not Path(file).exists():
                    raise SentiError(f"corpora.{name}: {file!r} is neither a source nor a file")
        for name, system in self.systems.items():
            require([system.method], methods.names(), f"systems.{name}.method")
            require([system.like, system.start_from], self.systems, f"systems.{name}")
            require([*(system.corpora or []), *system.per_corpus], corpora, f"systems.{name}")
        for name, released in config.released.items():
            require([released.corpus], corpora, f"released.{name}.corpus")
        directed = [name for name, column in metrics.columns().items() if column.better]
        for name, claim in config.claims.items():
            require(claim.systems, self.systems, f"claims.{name}")
            require(claim.metrics, directed, f"claims.{name}.metrics")
            require(claim.corpora or [], corpora, f"claims.{name}.corpora")
        for name, table in config.tables.items():
            require(table.systems, [*groups, *self.systems], f"tables.{name}.systems")
            require(table.against, self.names, f"tables.{name}.against")
            require(table.corpora or [], corpora, f"tables.{name}.corpora")
        for name, figure in config.figures.items():
            require([figure.table], config.tables, f"figures.{name}.table")

    def lineage(self, name: str) -> list[str]:
        """The system, the one that it is like, and so on."""
        names = [name]
        while parent := self.systems[names[-1]].like:
            if parent in names:
                raise SentiError(f"systems.{name}.like: {parent!r} leads back to itself")
            names.append(parent)
        return names

    def inherited(self, name: str, key: str) -> Any:
        values = (getattr(self.systems[system], key) for system in self.lineage(name))
        return next((value for value in values if value is not None), None)

    def seeds(self, name: str) -> list[int]:
        """A system has no more of them than the one that it starts from."""
        start = self.inherited(name, "start_from")
        seeds = self.seeds(start) if start else self.config.seeds
        return seeds[: self.inherited(name, "most_seeds")]

    def systems_for(self, corpus: str, task: str) -> list[str]:
        """The systems that are built on `corpus` for `task`."""
        return [
            name
            for name in self.chosen
            if task in (self.inherited(name, "tasks") or [self.runs[corpus, name].task])
            and corpus in (self.inherited(name, "corpora") or [corpus])
        ]

    def systems_in(self, names: list[str], corpus: str, task: str) -> list[str]:
        """The rows that a table's `systems` stand for. Real text alone makes no table."""
        built = self.systems_for(corpus, task)
        others = [name for name, entry in self.config.released.items() if entry.corpus == corpus]
        others += self.humans(corpus)
        others += CONTROLS if self.config.corpora[corpus].controls else [COPY]
        groups = {name: [name] for name in [*built, REAL]} | {
            "*": [system for system in built if not self.inherited(system, "control")],
            "released": others if task == "transfer" else [],
        }
        chosen = [system for name in names for system in groups.get(name, [])]
        return list(dict.fromkeys(chosen)) if set(chosen) - {REAL} else []

    def claimed(self, corpus: str, task: str) -> list[str]:
        """The systems of each claim that has all of them built."""
        built = set(self.systems_for(corpus, task))
        claims = [claim for claim in self.config.claims.values() if claim.is_about(task, corpus)]
        return [name for claim in claims if built >= set(claim.systems) for name in claim.systems]

    def resolve(self, corpus: str, name: str) -> Run:
        method, start_from = self.inherited(name, "method"), self.inherited(name, "start_from")
        if method is None:
            raise SentiError(f"systems.{name}: give a method, or a system that it is like")
        kind = methods.settings_class(method)
        needed = kind.starts_from
        if needed != (start_from and self.inherited(start_from, "method")):
            wanted = f"a system of the method {needed}" if needed else "no other system"
            raise SentiError(f"systems.{name}.start_from: {method} starts from {wanted}")

        settings: dict[str, Any] = {}
        sampling, trained_as = self.config.sampling.model_dump(), name
        for ancestor in reversed(self.lineage(name)):
            system = self.systems[ancestor]
            settings |= system.settings
            validated(kind, settings, "systems", ancestor, "settings")
            settings |= system.per_corpus.get(corpus, {})
            sampling |= system.sampling
            if system.method or system.start_from or system.settings or system.per_corpus:
                trained_as = ancestor
        return Run(
            method,
            kind.task,
            validated(kind, settings, "systems", name, "per_corpus", corpus).model_dump(),
            validated(Sampling, sampling, "systems", name, "sampling"),
            start_from,
            trained_as,
        )
