"""Where each result lies, and which results a table is made of."""

import json
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field

from senti.data.sentences import Sentence, read_sentences
from senti.metrics import Scores, Task, read_scores
from senti.settings import Strict

PAPERS = {"transfer": "smae", "generation": "sentigan", "oracle": "sentigan"}
VALIDATION = "validation/"
Help = Literal["pretrained", "parallel"]  # a model, and pairs of texts that it did not make itself


class Paths(NamedTuple):
    """The files of a corpus, and of one run on it. The rules fill the fields with wildcards."""

    results: Path
    corpus: str
    system: str = ""
    seed: int | str = 0
    stage: str = ""  # or VALIDATION

    def of_corpus(self, name: str) -> Path:
        return self.results / "corpora" / self.corpus / name

    def of_run(self, name: str) -> Path:
        return self.results / "runs" / self.corpus / self.system / f"seed{self.seed}" / name

    def log(self, job: str) -> Path:
        run = f"{self.system}/seed{self.seed}/{self.stage}" if self.system else ""
        return self.results / "logs" / self.corpus / f"{run}{job}.log"

    def scores(self, metric: str) -> Path:
        return self.of_run(f"{self.stage}scores/{metric}.json")

    @property
    def model(self) -> Path:
        return self.of_run("model.safetensors")

    @property
    def outputs(self) -> Path:
        return self.of_run(f"{self.stage}outputs.jsonl")

    @property
    def held_out(self) -> Path:
        return self.of_corpus("valid.jsonl" if self.stage else "test.jsonl")


class Row(Strict):
    task: Task
    corpus: str
    system: str
    seeds: list[int]
    metrics: list[str]  # by their files' names
    published: dict[str, float]
    temperature: float = 1
    continues: str | None = None  # the system that it starts from
    role: str = "system"  # or "human" or "control"
    uses: list[Help] = Field(default_factory=list)

    def names(self) -> dict[str, str]:
        """The first columns of a tidy table."""
        return {"paper": PAPERS[self.task], "corpus": self.corpus, "system": self.system}


class Claim(Strict):
    """That `system` is better than each of `against`, by each of `metrics`."""

    text: str
    heading: str = "Your claims"
    task: Task
    system: str
    against: list[str] = Field(min_length=1)
    metrics: list[str] = Field(min_length=1)
    corpora: list[str] | None = None  # by default, all on which its systems are built

    @property
    def systems(self) -> list[str]:
        return [self.system, *self.against]

    def is_about(self, task: str, corpus: str) -> bool:
        return task == self.task and corpus in (self.corpora or [corpus])


class Layout(Strict):
    results: Path
    title: str
    caption: str = ""
    columns: list[str] | None = None  # by default, all that were measured
    against: list[str] = Field(default_factory=list)
    claims: dict[str, Claim] = Field(default_factory=dict)
    stage: str = ""
    notes: dict[str, str]  # by corpus
    rows: list[Row]

    def runs(self, row: Row) -> list[Paths]:
        return [Paths(self.results, row.corpus, row.system, seed, self.stage) for seed in row.seeds]

    def scores(self, row: Row) -> list[Scores]:
        """Everything that was measured, for each seed."""
        return [
            {k: v for metric in row.metrics for k, v in read_scores(run.scores(metric)).items()}
            for run in self.runs(row)
        ]

    def outputs(self, row: Row) -> list[Sentence]:
        """Examples come from the first seed."""
        return read_sentences(self.runs(row)[0].outputs)

    def facts(self, corpus: str, name: str = "counts.json") -> dict[str, Any]:
        return json.loads(Paths(self.results, corpus).of_corpus(name).read_bytes())

    def by_corpus(self) -> dict[str, list[Row]]:
        return {corpus: [row for row in self.rows if row.corpus == corpus] for corpus in self.notes}

    def footnote(self) -> str:
        return " ".join(
            f"{corpus}: {self.facts(corpus)['train']:,} training sentences. {note}".strip()
            for corpus, note in self.notes.items()
        )


def returned_sheets(folder: Path) -> dict[Path, list[Path]]:
    """By rating round, oldest first, without the hidden and lock files of office programs."""
    rounds: dict[Path, list[Path]] = {}
    for key in sorted(folder.glob("*/key.json"), key=lambda path: (len(path.parent.name), path)):
        for file in sorted(key.parent.glob("returned/*")):
            if file.is_file() and not file.name.startswith((".", "~$")):
                rounds.setdefault(key.parent, []).append(file)
    return rounds
