"""What each job and each table is made from. The rules and `senti.train` both ask here."""

from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from senti import methods, metrics
from senti.errors import SentiError
from senti.files import sha256
from senti.pretrained.settings import PromptedSettings
from senti.report.layout import VALIDATION, Layout, Paths, Row, returned_sheets
from senti.workflow.config import Table
from senti.workflow.fingerprint import fingerprint, pinned_bases
from senti.workflow.plan import CONTROLS, COPY, REAL, Plan

CLASSIFIER_SEEDS = {"filter_classifier": 1001, "evaluator": 1002}
RATED_CORPUS = "yelp"  # of which there are public ratings
RATINGS = {  # by paper: the table whose runs are rated, and what returned sheets give
    "smae": ("smae/table1", ["smae/table2.md"]),
    "sentigan": ("sentigan/table1", ["sentigan/figure3.md", "sentigan/figure3.png"]),
}


class Job(NamedTuple):
    """The arguments of a step, which is a function `step(files, output, **settings)`."""

    files: dict[str, Path]
    output: Path
    settings: dict[str, Any]
    modules: tuple[str, ...] = ()  # the code that it finds by name, and so does not import


def used_by(method: str) -> list[str]:
    """The methods whose code its models run: a pretrained generator's critic is a reviser's."""
    is_prompted = issubclass(methods.settings_class(method), PromptedSettings)
    return [method, "reviser"] if is_prompted else [method]


def modules_of(method: str) -> tuple[str, ...]:
    return tuple(map(methods.module_name, used_by(method)))


class Needs:
    def __init__(self, plan: Plan, folder: Path = Path()) -> None:
        self.plan, self.config, self.folder = plan, plan.config, folder
        self.results = folder / plan.config.results
        self.page = self.results / "report.html"

    def source(self, name: str) -> Path:
        """Where a source lies. A name that is no source is a path."""
        path = self.config.sources[name].path if name in self.config.sources else name
        return self.folder / path if path else self.results / "sources" / name

    def model(self, at: Paths) -> Path:
        return at._replace(system=self.plan.runs[at.corpus, at.system].trained_as).model

    def bases(self, at: Paths) -> list[str]:
        """What a run needs from Hugging Face, as `name@revision` or as the user's chosen name."""
        if not (run := self.plan.runs.get((at.corpus, at.system))):
            return []
        own, *others = map(pinned_bases, modules_of(run.method))
        chosen = run.settings.get("base")
        if chosen and not any(name.startswith(f"{chosen}@") for name in own):
            own = [] if Path(chosen).is_dir() else [chosen]
        return [*own, *chain(*others)]

    def classifier(self, at: Paths, name: str) -> Job:
        files = {"train": at.of_corpus("unfiltered.jsonl"), "valid": at.of_corpus("valid.jsonl")}
        corpus = self.config.corpora[at.corpus]
        settings = {
            "method": None,
            "settings": corpus.classifier.model_dump(),
            "seed": CLASSIFIER_SEEDS[name],
            "code": fingerprint("senti.training.job"),
            "pretokenised": corpus.pretokenised,
        }
        return Job(files, at.of_corpus(f"{name}.safetensors"), settings)

    def trigram(self, at: Paths) -> Job:
        settings = {"pretokenised": self.config.corpora[at.corpus].pretokenised}
        files = {"train": at.of_corpus("unfiltered.jsonl")}
        return Job(files, at.of_corpus("trigram.arpa"), settings)

    def filtering(self, at: Paths) -> Job:
        corpus = self.config.corpora[at.corpus]
        names = {"train": "unfiltered.jsonl", "counts": "split_counts.json"}
        if corpus.filter_threshold != 0:
            names["classifier"] = "filter_classifier.safetensors"
        files = {key: at.of_corpus(name) for key, name in names.items()}
        settings = corpus.model_dump(include={"max_tokens", "filter_threshold", "pretokenised"})
        return Job(files, at.of_corpus("train.jsonl"), settings)

    def whole_reviews(self, at: Paths) -> Job:
        parts = self.config.corpora[at.corpus].splitting().parts
        files = {name: self.source(name) for name in self.config.corpora[at.corpus].sources()}
        files["unfiltered"] = at.of_corpus("unfiltered.jsonl")
        settings = {"parts": [part.model_dump() for part in parts]}
        return Job(files, at.of_corpus("whole_reviews.jsonl"), settings)

    def training(self, at: Paths) -> Job:
        run, files = self.plan.runs[at.corpus, at.system], {"train": at.of_corpus("train.jsonl")}
        if run.settings.get("whole_reviews"):
            files["train"] = self.whole_reviews(at).output
        if run.task == "transfer":
            files["valid"] = at.of_corpus("valid.jsonl")
            files["classifier"] = at.of_corpus("filter_classifier.safetensors")
        if run.start_from:
            files["start"] = self.model(at._replace(system=run.start_from))
        pretokenised = self.config.corpora[at.corpus].pretokenised
        return self.trains(run.method, run.settings, files, at.model, int(at.seed), pretokenised)

    def english(self) -> Job:
        """The adapter that the package ships: the system `english`, taught from the start."""
        settings = self.config.systems["english"].settings | {"teach": True}
        return self.trains("reviser", settings, {}, self.results / "english.safetensors", 0, False)

    def primer(self) -> Job:
        """The adapter that the package ships for `prompted_lm` to start from."""
        settings = {"batch_size": 16, "learning_rate": 1e-3}
        return self.trains(
            "prompted_lm", settings, {}, self.results / "primer.safetensors", 0, False
        )

    def trains(
        self,
        method: str,
        settings: dict[str, Any],
        files: dict[str, Path],
        output: Path,
        seed: int,
        pretokenised: bool,
    ) -> Job:
        sources = methods.settings_class(method)(**settings).sources()
        code = fingerprint("senti.training.job", *modules_of(method))
        own_data = [file for name in used_by(method) for file in methods.own_data(name)]
        options = {
            "method": method,
            "settings": settings,
            "seed": seed,
            "code": "".join([code, *(sha256(file)[:8] for file in own_data)]),
            "pretokenised": pretokenised,
        }
        return Job(
            files | {key: self.source(name) for key, name in sources.items()}, output, options
        )

    def outputs(self, at: Paths) -> Job:
        files, settings = {"sentences": at.held_out}, dict[str, Any](kind=at.system)
        if run := self.plan.runs.get((at.corpus, at.system)):
            files["model"], settings = self.model(at), {"kind": "rewrites"}
            if run.task == "generation":
                # Validation has a draw of its own, so that no setting is tuned on the reported one.
                seed = 2 * int(at.seed) + (1 if at.stage else 0)
                settings = {"kind": "samples", "seed": seed, **run.sampling.model_dump()}
                del files["sentences"]
            return Job(files, at.outputs, settings, modules_of(run.method))
        if at.system == REAL:
            files["counts"] = at.of_corpus("counts.json")
            settings["pretokenised"] = self.config.corpora[at.corpus].pretokenised
        elif entry := self.config.released.get(at.system):
            files |= {f"from_{n}": self.source(name) for n, name in enumerate(entry.files.values())}
            settings = {"kind": "released", "labels": list(entry.files)}
        elif at.system in (humans := self.plan.humans(at.corpus)):
            settings = {"kind": "human", "number": humans.index(at.system)}
        elif at.system in CONTROLS and at.system != COPY:
            settings = {"kind": "control", "name": at.system}
        return Job(files, at.outputs, settings)

    def at_hand(self, at: Paths) -> dict[str, Any]:
        """The inputs that a metric of this run may ask for. Tuning never sees the evaluator."""
        corpus, run = self.config.corpora[at.corpus], self.plan.runs.get((at.corpus, at.system))
        judge = "filter_classifier" if at.stage else "evaluator"
        inputs: dict[str, Any] = {
            "classifier": at.of_corpus(f"{judge}.safetensors"),
            "trigram": at.of_corpus("trigram.arpa"),
            "train": at.of_corpus("train.jsonl"),
            "sentences": at.held_out,
            "pretokenised": corpus.pretokenised,
            "memory": str(at.of_corpus(".judged")),
            **self.config.judging.model_dump(),
        }
        if corpus.oracle:
            inputs["oracle_file"] = self.source(corpus.oracle)
        if run:
            inputs |= {"model": self.model(at), "temperature": run.sampling.temperature}
        if run and run.trained_as == at.system:
            inputs["own_model"] = at.model
        return inputs

    def scoring(self, at: Paths, metric: str) -> Job:
        offered = self.at_hand(at) | {name: at.scores(name) for name in metrics.catalogue()}
        declared, modules = metrics.catalogue()[metric], [f"senti.metrics.{metric}"]
        files, settings = {"outputs": at.outputs}, dict[str, Any](name=metric)
        for name in filter(offered.__contains__, declared.inputs + declared.optional):
            (files if isinstance(offered[name], Path) else settings)[name] = offered[name]
        if "model" in files:
            modules.append(methods.module_name(self.plan.runs[at.corpus, at.system].method))
        return Job(files, at.scores(metric), settings, tuple(modules))

    def agreement(self) -> Job:
        """The table of every metric of rewrites against people's ratings on Yelp."""
        at_hand = self.at_hand(Paths(self.results, RATED_CORPUS))
        files = {name: at_hand[name] for name in ("classifier", "trigram", "sentences")}
        files["ratings"] = self.source("ratings/li-yelp.csv")
        settings = {name: at_hand[name] for name in ("pretokenised", "memory")}
        names = metrics.applicable("transfer", [*files, "sources"], ["judges"])
        modules = tuple(f"senti.metrics.{name}" for name in names)
        return Job(files, self.results / "judges.csv", settings | {"names": names}, modules)

    def row(self, table: Table, task: metrics.Task, corpus: str, system: str) -> Row:
        config, run = self.config, self.plan.runs.get((corpus, system))
        asked = [key for key, value in config if value is True]
        if table.validation and config.judges:
            asked.remove("judges")  # nothing is tuned on a model that scores it
        asked += [f.kind for f in config.figures.values() if config.tables[f.table] is table]
        inputs = list(self.at_hand(Paths(self.results, corpus, system)))
        names = metrics.applicable(task, inputs if system == REAL else [*inputs, "sources"], asked)
        own = methods.settings_class(run.method).measures if run else []
        released = config.released.get(system)
        uses = self.plan.inherited(system, "uses") if run else released and released.uses
        roles = dict.fromkeys(CONTROLS, "control") | dict.fromkeys(
            self.plan.humans(corpus), "human"
        )
        return Row(
            task=task,
            corpus=corpus,
            system=system,
            seeds=self.plan.seeds(system) if run else [0],
            metrics=list(dict.fromkeys([*names, *own])),
            published={} if table.validation else config.published.get(corpus, {}).get(system, {}),
            temperature=run.sampling.temperature if run else 1,
            continues=run.start_from if run else None,
            role=roles.get(system, "system"),
            uses=uses or [],
        )

    def systems_of(self, table: Table, corpus: str, task: metrics.Task) -> list[str]:
        names = self.plan.claimed(corpus, task) if table.kind == "claims" else table.systems
        return self.plan.systems_in(names, corpus, task)

    @cached_property
    def layouts(self) -> dict[str, Layout]:
        """Of every table that has a row."""
        config, found = self.config, {}
        for name, table in config.tables.items():
            rows = [
                self.row(table, task, corpus, system)
                for task in table.tasks
                for corpus in dict.fromkeys(config.build.corpora)
                if task in config.corpora[corpus].tasks and corpus in (table.corpora or [corpus])
                for system in self.systems_of(table, corpus, task)
            ]
            notes = {metrics.catalogue()[m].note: None for row in rows for m in row.metrics}
            if rows:
                found[name] = Layout(
                    results=self.results,
                    title=table.title,
                    caption=" ".join(filter(None, [table.caption, *notes])),
                    columns=table.metrics,
                    against=table.against,
                    claims=config.claims if table.kind == "claims" else {},
                    stage=VALIDATION if table.validation else "",
                    notes={row.corpus: config.corpora[row.corpus].note for row in rows},
                    rows=rows,
                )
        return found

    def layout(self, table: str) -> Layout:
        if table not in self.layouts:
            raise SentiError(
                f"{table} would be empty: `build` leaves out all its systems or corpora"
            )
        return self.layouts[table]

    @property
    def built(self) -> list[str]:
        """The tables of the default target."""
        return [name for name in self.config.build.tables or self.layouts if name in self.layouts]

    def trained_for(self, at: Paths) -> list[Paths]:
        """The runs whose models this one rests on, in the order of their training."""
        run = self.plan.runs.get((at.corpus, at.system))
        earlier = self.trained_for(at._replace(system=run.start_from or "")) if run else []
        return [*earlier, at._replace(system=run.trained_as, stage="")] if run else []

    def page_parts(self, tables: list[str]) -> list[Path]:
        """Each table, the figures of its runs, and their human ratings if sheets have come back."""
        names = []
        for table in tables:
            names.append(f"{table}.md")
            names += [f"{name}.png" for name, f in self.config.figures.items() if f.table == table]
            for paper, (rated, reports) in RATINGS.items():
                if rated == table and returned_sheets(self.folder / self.config.ratings / paper):
                    names += reports
        return [self.results / name for name in names]
