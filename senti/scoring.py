"""`senti score`: anyone's outputs, by the workflow's own metrics but without the workflow."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from filelock import FileLock
from platformdirs import user_cache_path
from tqdm import tqdm

from senti import metrics
from senti.data import labels, tables
from senti.data.download import fetch
from senti.data.formats import read_lines
from senti.data.sentences import Sentence, read_sentences
from senti.data.settings import Splitting
from senti.data.splits import split_corpus
from senti.errors import SentiError
from senti.judges.spelling import normal_form
from senti.metrics.fluency import write_trigram
from senti.report.intervals import gap_cell, resampled
from senti.report.layout import Layout, Paths, Row
from senti.report.tables import paired_gaps, tidy
from senti.workflow import outputs, recipe
from senti.workflow.needs import Job, Needs
from senti.workflow.own import Step, take
from senti.workflow.plan import Plan, require
from senti.workflow.training import write_filtered, write_model, write_splits

log = logging.getLogger(__name__)
LEADERBOARD = recipe.CONFIG / "catalogue/leaderboard.csv"
DIGITS = {"0": "negative", "1": "positive"}
Given: TypeAlias = Path | pd.DataFrame


def split(files: Mapping[str, Path], output: Path, **settings: Any) -> None:
    write_splits(*split_corpus(Splitting(**settings), files), output.parent)


class Corpus:
    """One of the papers' corpora, prepared in the user's cache folder as far as it is needed."""

    def __init__(self, name: str) -> None:
        plan = Plan(recipe.default_config())
        config = plan.config
        known = [one for one in config.build.corpora if not config.corpora[one].oracle]
        require([name], known, "--corpus")
        self.needs = Needs(plan, user_cache_path("senti", ensure_exists=True))
        self.at, self.entry = Paths(self.needs.results, name), config.corpora[name]
        sources = {source: self.needs.source(source) for source in self.entry.sources()}
        job = Job(sources, self.at.held_out, self.entry.splitting().model_dump())
        self.take(Step(self.at, "split", split, job))
        self.test = read_sentences(self.at.held_out)
        self.copies = outputs.copy({"sentences": self.at.held_out})

    def take(self, step: Step) -> Path:
        def show(line: str) -> None:
            bar.set_description_str(line, refresh=False)
            if line:
                bar.update(0)

        if not step.job.output.exists():
            log.warning("Preparing %s, once", step.job.output)
        bar = tqdm(bar_format="{desc}", delay=2, mininterval=1, miniters=0, leave=False)
        with FileLock(self.needs.folder / "score.lock"), bar:
            for name, source in self.needs.config.sources.items():
                if (
                    path := self.needs.source(name)
                ) in step.job.files.values() and not path.exists():
                    fetch(name, source.url or "", source.sha256 or "", path)
            take([step], {"device": "cpu"}, show)
        return step.job.output

    def input(self, name: str) -> Any:
        """What a metric asks for under this name."""
        needs, at = self.needs, self.at
        match name:
            case "classifier":
                return self.take(
                    Step(at, "evaluator", write_model, needs.classifier(at, "evaluator"))
                )
            case "trigram":
                return self.take(Step(at, "fluency_model", write_trigram, needs.trigram(at)))
            case "train":
                return read_sentences(
                    self.take(Step(at, "filter", write_filtered, needs.filtering(at)))
                )
        return self.test if name == "sentences" else needs.at_hand(at).get(name)

    def released(self, name: str) -> list[Sentence]:
        known = self.needs.plan.systems_in(["released"], self.at.corpus, self.entry.tasks[0])
        require([name], known, "--against")
        at = self.at._replace(system=name)
        return read_sentences(
            self.take(Step(at, "outputs", outputs.write_outputs, self.needs.outputs(at)))
        )

    def rewrites(self, files: Sequence[Path]) -> list[Sentence]:
        """From one plain file of all test sentences, or from one for each label of the sources."""
        if len(files) > 1:
            named = {f"from_{number}": file for number, file in enumerate(files)}
            return outputs.released(named | {"sentences": self.at.held_out}, self.labels)
        what = "test sentences; files of one label each need --per-label"
        texts = outputs.counted_lines(files[0], len(self.test), what)
        return self.line_for_line(str(files[0]), texts)

    @property
    def labels(self) -> list[str]:
        return sorted({sentence.label for sentence in self.test})

    def line_for_line(self, name: str, texts: Sequence[str]) -> list[Sentence]:
        outputs.check_order(name, texts, self.test, range(len(texts)))
        return [copy._replace(text=text) for copy, text in zip(self.copies, texts, strict=True)]

    def matched(self, name: str, rows: list[Sentence]) -> list[Sentence]:
        """A table's rows in the order of the test sentences. With sources, any order will do."""
        if "transfer" not in self.entry.tasks:
            require({row.label for row in rows}, self.labels, f"{name}, label")
            return rows
        if len(rows) != len(self.test):
            raise SentiError(f"{name} has {len(rows)} rows for {len(self.test)} test sentences")
        if rows[0].source is not None:
            waiting: dict[str, list[Sentence]] = {}
            for row in rows:
                waiting.setdefault(normal_form(row.source or ""), []).append(row)
            rows = []
            for sentence in self.test:
                if not (own := waiting.get(normal_form(sentence.text))):
                    raise SentiError(f"{name}: no row has the source {sentence.text!r}")
                rows.append(own.pop(0))
        found = self.line_for_line(name, [row.text for row in rows])
        for row, wanted in zip(rows, found, strict=True):
            if row.label != wanted.label:
                raise SentiError(
                    f"{name}: its labels are swapped or wrong. `label` is the one asked for, so "
                    f"{wanted.label}, not {row.label}, for the source {wanted.source!r}"
                )
        return found


def side(label: str) -> str:
    name = labels.tidy(label)
    sides = zip(DIGITS.values(), labels.SIDES, strict=True)
    return next((side for side, pattern in sides if pattern.fullmatch(name)), name)


def table_rows(name: str, given: Given) -> list[Sentence]:
    table = tables.load(given)
    header, *rows = [table.header, *table.rows] if table.header else table.rows or [[]]
    header = list(map(labels.tidy, header))
    if missing := [column for column in ("text", "label") if column not in header]:
        raise SentiError(
            f"{name} has no column {missing[0]!r}; it needs text, label and, for rewrites, source"
        )
    records = [dict(zip(header, row, strict=False)) for row in rows if any(map(str.strip, row))]
    digits = DIGITS if {record.get("label") for record in records} <= DIGITS.keys() else {}
    rewrites = any(record.get("source") for record in records)
    found = []
    for number, record in enumerate(records, 1):
        for column in ("label", "source") if rewrites else ("label",):
            if not record.get(column, "").strip():
                raise SentiError(f"{name}: row {number} has no {column}")
        label = digits.get(record["label"]) or side(record["label"])
        references = [cell for key, cell in record.items() if key.startswith("reference") and cell]
        source = record["source"] if rewrites else None
        found.append(Sentence(record.get("text", ""), label, source, references or None))
    return found


def plain_rows(path: Path, to: str | None, source: Path | None) -> list[Sentence]:
    if to is None:
        raise SentiError(f"{path} is a plain file: say with --to LABEL which label was asked for")
    if source is None:
        return [Sentence(line, side(to)) for line in read_lines(path, "utf-8") if line]
    sources = list(read_lines(source, "utf-8"))
    while sources and not sources[-1]:
        sources.pop()
    texts = outputs.counted_lines(path, len(sources), f"lines of {source}")
    return [Sentence(text, side(to), one) for text, one in zip(texts, sources, strict=True) if one]


def read(
    name: str, files: Sequence[Given], corpus: Corpus | None, to: str | None, source: Path | None
) -> list[Sentence]:
    """One system's outputs, checked. Rewrites come in an order that other files share."""
    paths = [f for f in files if isinstance(f, Path) and f.suffix.lower() not in tables.TABLES]
    rewrites_of_corpus = corpus and "transfer" in corpus.entry.tasks
    if (to or source) and (rewrites_of_corpus or not paths):
        raise SentiError(f"--to and --source do not apply: {name} has its labels and sources")
    if len(files) > max(len(paths), 1):
        raise SentiError("--per-label is for plain files")
    if corpus and rewrites_of_corpus and paths:
        return corpus.rewrites(paths)
    if not (rows := plain_rows(paths[0], to, source) if paths else table_rows(name, files[0])):
        raise SentiError(f"{name} holds no text")
    if corpus and rows[0].source and not rewrites_of_corpus:
        raise SentiError(f"{name} has sources, but {corpus.at.corpus} is a corpus for generators")
    if corpus:
        return corpus.matched(name, rows)
    if rows[0].source is None:
        return rows
    sources = [Sentence(row.source or "", row.label) for row in rows]
    outputs.check_order(name, [row.text for row in rows], sources, range(len(rows)))
    return sorted(rows, key=asked)


def asked(row: Sentence) -> tuple[str, str]:
    return row.label, normal_form(row.source or "")


def measured(rows: list[Sentence], names: list[str], corpus: Corpus | None) -> metrics.Scores:
    done: dict[str, metrics.Scores] = {}
    for name in names:
        metric = metrics.catalogue()[name]
        given = (
            {key: corpus.input(key) for key in metric.inputs + metric.optional} if corpus else {}
        )
        given = {key: value for key, value in given.items() if value is not None}
        done[name] = metrics.measure(name, rows, **given, **done)
    if "polarity" not in done["judged"]:
        log.warning("The judges know English only, and `polarity` negative and positive only.")
    return {key: score for scores in done.values() for key, score in scores.items()}


class Scored(Layout):
    """A table of scores that lie in memory."""

    found: dict[str, Any]

    def scores(self, row: Row) -> list[metrics.Scores]:
        return self.found[row.system]


def score(
    given: Sequence[Given],
    corpus: str | None = None,
    to: str | None = None,
    source: Path | None = None,
    per_label: bool = False,
    seeds: bool = False,
    against: Sequence[str] = (),
) -> pd.DataFrame:
    if not given:
        raise SentiError("there is no file to score")
    if (per_label or against) and not corpus:
        raise SentiError("--per-label and --against need --corpus")
    known = Corpus(corpus) if corpus else None
    size = len(known.labels) if known and per_label else 1
    if len(given) % size:
        raise SentiError(
            f"--per-label needs {size} files for each system, the negative sources' first"
        )
    systems: dict[str, list[list[Sentence]]] = {}
    for first in range(0, len(given), size):
        name = str(given[first]) if isinstance(given[first], Path) else f"table {first + 1}"
        rows = read(name, given[first : first + size], known, to, source)
        if not seeds and name in [*systems, *against]:
            raise SentiError(f"{name} is given twice")
        systems.setdefault(next(iter(systems), name) if seeds else name, []).append(rows)
    systems |= {name: [known.released(name)] for name in against if known}

    runs = [rows for own in systems.values() for rows in own]
    task: metrics.Task = "generation" if runs[0][0].source is None else "transfer"
    if any((rows[0].source is None) != (task == "generation") for rows in runs):
        raise SentiError("some files have sources and some have none; score them apart")
    if task == "transfer" and len({tuple(map(asked, rows)) for rows in runs}) > 1:
        raise SentiError("the files differ in their sources or labels, so score them apart")
    inputs = ["sources", *(["classifier", "trigram", "train"] if known else [])]
    names = metrics.applicable(task, inputs, ["judges"])
    found = {name: [measured(rows, names, known) for rows in own] for name, own in systems.items()}
    if not all(map(all, found.values())):
        raise SentiError("no metric applies to texts that are not English and have no sources")
    shared = {"task": task, "corpus": corpus or "", "metrics": names, "published": {}, "seeds": []}
    table = [Row(system=name, **shared) for name in systems]
    return summary(Scored(results=Path(), title="", notes={}, rows=table, found=found))


def summary(layout: Scored) -> pd.DataFrame:
    """With intervals, and each later system's paired difference from the first."""
    first, more = layout.rows[0], dict[tuple[str, str], dict[str, float]]()
    for row in layout.rows:
        for metric, estimate in resampled(layout, row).items():
            low, high = estimate.interval()
            more[row.system, metric] = {"low": low, "high": high}
        for gap in (
            paired_gaps(layout, [row, first]) if row is not first and row.task == "transfer" else []
        ):
            more[row.system, gap["metric"]] |= {
                "difference": gap["mean"],
                "difference_low": gap["low"],
                "difference_high": gap["high"],
                "p": gap["p"],
            }
    data = tidy(layout).rename(columns={"mean": "value"})
    added = pd.DataFrame([more.get(key, {}) for key in zip(data.system, data.metric, strict=True)])
    columns = ["system", "metric", "value", "std", "seeds", *added, "signature"]
    return data.join(added)[columns].set_index("metric")


def printed(scores: pd.DataFrame, corpus: str | None) -> Iterator[str]:
    """For a terminal. The leaderboard's rows stand beside ours, where the signature is the same."""
    data, task = scores.reset_index(), "transfer" if "bleu" in scores.index else "generation"
    for system, own in data.groupby("system", sort=False):
        yield str(system) + (
            f" and its other seeds ({own.seeds.max()})" if own.seeds.max() > 1 else ""
        )
        for record in own.to_dict("records"):
            known = {key: value for key, value in record.items() if pd.notna(value)}
            number = f"{{:.{metrics.columns()[record['metric']].places(task)}f}}".format
            line = f"  {record['metric']:<15}{number(record['value']):>7}"
            if "std" in known:
                line += f" ± {number(known['std'])}"
            if "low" in known:
                line += f"  ({number(known['low'])} to {number(known['high'])})"
            if "p" in known:
                gap = gap_cell(*(known[f"difference{end}"] for end in ("", "_low", "_high")))
                line = f"{line:<44}minus the first: {gap}, p = {known['p']:.3f}"
            yield line
    if corpus and LEADERBOARD.exists():
        board = pd.read_csv(LEADERBOARD).rename(columns={"mean": "value"})
        board = board[(board.corpus == corpus) & ~board.system.isin(data.system)]
        board = board.merge(data[["metric", "signature"]].drop_duplicates())
        if len(board):
            both = pd.concat([data.assign(system="> " + data.system), board])
            table = both.pivot(index="system", columns="metric", values="value")[
                data.metric.unique()
            ]
            table = table.sort_values(table.columns[0], ascending=False)
            yield "\nBeside the leaderboard:"
            yield table.rename_axis(index=None, columns=None).to_string(
                float_format="%.1f", na_rep=""
            )
    yield "\nIn brackets: 95% intervals, over sentences and any seeds. Signatures:"
    for signature, own in data.groupby("signature", sort=False):
        yield f"  {', '.join(own.metric.unique())}: {signature}"
