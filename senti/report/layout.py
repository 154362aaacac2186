"""What a table is to hold, and where its runs' files lie."""

import json
from pathlib import Path
from typing import Any

from senti.data.sentences import Sentence, read_sentences
from senti.settings import Strict


class Row(Strict):
    paper: str
    corpus: str
    system: str
    seeds: list[int]
    measures: list[str]
    published: dict[str, float]
    temperature: float = 1
    continues: str | None = None  # the system that it starts from

    def folder(self, results: Path, seed: int) -> Path:
        return results / "runs" / self.corpus / self.system / f"seed{seed}"


class Layout(Strict):
    title: str
    caption: str = ""
    metrics: list[str] | None = None
    stage: str = ""
    notes: dict[str, str]  # by corpus
    rows: list[Row]

    def score_files(self, results: Path, row: Row, seed: int) -> list[Path]:
        return [row.folder(results, seed) / f"{self.stage}scores/{m}.json" for m in row.measures]

    def outputs_file(self, results: Path, row: Row) -> Path:
        """Examples come from the first seed."""
        return row.folder(results, row.seeds[0]) / f"{self.stage}outputs.jsonl"

    def counts_file(self, results: Path, corpus: str) -> Path:
        return results / "corpora" / corpus / "counts.json"

    def inputs(self, results: Path) -> list[Path]:
        scores = [
            f for r in self.rows for seed in r.seeds for f in self.score_files(results, r, seed)
        ]
        outputs = [self.outputs_file(results, row) for row in self.rows]
        return [*scores, *outputs, *(self.counts_file(results, corpus) for corpus in self.notes)]

    def scores(self, results: Path, row: Row) -> list[dict[str, Any]]:
        """Everything that was measured, for each seed."""
        return [
            {
                k: v
                for file in self.score_files(results, row, seed)
                for k, v in json.loads(file.read_bytes()).items()
            }
            for seed in row.seeds
        ]

    def outputs(self, results: Path, row: Row) -> list[Sentence]:
        return read_sentences(self.outputs_file(results, row))

    def by_corpus(self) -> dict[str, list[Row]]:
        return {corpus: [row for row in self.rows if row.corpus == corpus] for corpus in self.notes}

    def full_caption(self, results: Path) -> str:
        sizes = [
            f"{corpus}: {counts['train']:,} training sentences. {note}".strip()
            for corpus, note in self.notes.items()
            for counts in [json.loads(self.counts_file(results, corpus).read_bytes())]
        ]
        return " ".join([self.caption, *sizes]).strip()
