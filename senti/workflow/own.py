"""`senti train`: the workflow's steps on a user's own reviews, in order and in this process."""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from filelock import FileLock, Timeout
from tqdm import tqdm

from senti import metrics
from senti.data.inspection import Inspection
from senti.data.reviews import read_reviews
from senti.data.sentences import write_sentences
from senti.data.settings import Reading
from senti.data.splits import check_labels, split_corpus
from senti.data.whole_reviews import write_whole_reviews
from senti.errors import SentiError
from senti.files import sha256, write
from senti.metrics.fluency import write_trigram
from senti.pretrained.bases import Base
from senti.report.layout import Paths
from senti.training.model_file import read_model_file
from senti.workflow import recipe
from senti.workflow.fingerprint import fingerprint
from senti.workflow.needs import Job, Needs
from senti.workflow.outputs import write_outputs
from senti.workflow.plan import REAL, validated
from senti.workflow.recipe import CORPUS, WORKFLOW, Values
from senti.workflow.script import logged
from senti.workflow.training import write_filtered, write_model, write_splits
from senti.workflow.worker import Show, beside

if TYPE_CHECKING:
    from pandas import DataFrame

    from senti.training.trainer import Progress

MARKER = ".senti-run"
BUILT_HERE = ".in-process"  # Snakemake's records do not describe the results
MOST_THREADS = 8
PRODUCTS = {"transfer": "rewriter.safetensors", "generation": "generator.safetensors"}


class Step(NamedTuple):
    at: Paths
    name: str
    function: Callable[..., None]
    job: Job

    def key(self) -> str:
        """All that the output came from, and the output itself."""
        paths = [*self.job.files.values(), self.job.output]
        sums = [sha256(path) for path in paths if path.exists()]
        code = fingerprint(self.function.__module__, *self.job.modules)
        return json.dumps([self.job.settings, code, sums])


def show_progress(show: Show, name: str, now: "Progress") -> None:
    left = tqdm.format_interval(now.seconds_left)
    show(f"{name}, {now.phase}: {now.step / now.steps:.0%}, {left} left")


def take(steps: Iterable[Step], training: dict[str, Any], show: Show) -> None:
    """Take each step, unless its output was made from the same files, settings and code."""
    for step in steps:
        files, output, settings, _ = step.job
        record, name = output.with_name(f".{output.name}.key"), step.at.system or step.name
        if record.exists() and record.read_text() == step.key():
            continue
        show(f"{step.at.system} {step.name}".strip())
        if step.function is write_model:
            settings = settings | training | {"progress": partial(show_progress, show, name)}
        with logged(step.at.log(step.name)):
            step.function(files, output, **settings)
        write(record, step.key())
    show("")


def scoring_steps(needs: Needs, at: Paths, names: Iterable[str]) -> Iterator[Step]:
    for name in filter(metrics.catalogue().__contains__, names):
        job = needs.scoring(at, name)
        yield from scoring_steps(needs, at, job.files)  # the metrics that it reads come first
        yield Step(at, name, metrics.measure_files, job)


def training_steps(needs: Needs, at: Paths) -> list[Step]:
    steps = [Step(own, "train", write_model, needs.training(own)) for own in needs.trained_for(at)]
    joining = needs.whole_reviews(at)
    if any(joining.output in step.job.files.values() for step in steps):
        steps.insert(
            0, Step(Paths(at.results, CORPUS), "whole_reviews", write_whole_reviews, joining)
        )
    return steps


def chains(needs: Needs) -> tuple[list[Step], list[Step]]:
    """The steps of every run: the generators' second, and all others' first."""
    first, second = (training_steps(needs, handed_over(needs, task)) for task in PRODUCTS)
    for layout in map(needs.layout, needs.built):
        for row in layout.rows:
            chain = second if row.task == "generation" and row.system != REAL else first
            for at in layout.runs(row):
                chain += training_steps(needs, at)
                chain.append(Step(at, "outputs", write_outputs, needs.outputs(at)))
                chain += scoring_steps(needs, at, row.metrics)
    return first, second


def build(needs: Needs, inspection: Inspection) -> None:
    import torch

    from senti.report.figures import KINDS, save
    from senti.report.render import page
    from senti.report.tables import write_table
    from senti.training.devices import CPU
    from senti.training.job import torch_borrowed

    config, at = needs.config, Paths(needs.results, CORPUS)
    splits, counts = inspection.splits, inspection.counts
    if (splitting := config.corpora[CORPUS].splitting()) != recipe.AS_INSPECTED:
        sources = {name: needs.source(name) for name in config.corpora[CORPUS].sources()}
        splits, counts = split_corpus(splitting, sources)
    check_labels(splits)
    write_splits(splits, counts, at.of_corpus(""))

    filtering = [
        Step(at, "filter_classifier", write_model, needs.classifier(at, "filter_classifier")),
        Step(at, "filter", write_filtered, needs.filtering(at)),
    ]
    judges = [
        Step(at, "evaluator", write_model, needs.classifier(at, "evaluator")),
        Step(at, "fluency_model", write_trigram, needs.trigram(at)),
    ]
    training = {"device": config.device, "interval": config.checkpoint_seconds}
    first, second = chains(needs)
    # Side by side, two pretrained models would need over 4 GB. In turn, each can use every core.
    in_turn = any(needs.bases(step.at) for step in second)
    with Display() as display:
        show = partial(display.show, "mine")
        for mine, theirs in [(filtering, judges), *([] if in_turn else [(first, second)])]:
            task = partial(take, theirs, training), partial(display.show, "theirs")
            with torch_borrowed(CPU, threads=1), beside(*task, needs.folder / ".worker"):
                take(mine, training, show)
        if in_turn:
            threads = min(torch.get_num_threads(), MOST_THREADS)
            with torch_borrowed(CPU, threads):
                take(first + second, training | {"threads": threads}, show)

    for name in needs.built:
        write_table(config.tables[name].kind, needs.layout(name), needs.results / f"{name}.csv")
    for name, figure in config.figures.items():
        if figure.table in needs.built:
            save(KINDS[figure.kind](needs.layout(figure.table)), needs.results / f"{name}.png")
    write(needs.page, page(config.title, needs.page_parts(needs.built)))


class Display(tqdm):
    """One line that says what each of the two processes is doing."""

    def __init__(self) -> None:
        self.lines = {"mine": "", "theirs": ""}
        watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        pause = 0.3 if watched else 5
        super().__init__(
            bar_format="[{elapsed}] {desc}", mininterval=pause, miniters=0, leave=False
        )

    def show(self, who: str, line: str) -> None:
        self.lines[who] = line
        self.set_description_str(" | ".join(filter(None, self.lines.values())), refresh=False)
        self.update(0)


def submit(work: Path, profile: str, targets: list[str], show: Show) -> None:
    """`profile` is a folder here, one that senti brings, or else a name that Snakemake knows."""
    folders = (str(path.resolve()) for path in (Path(profile), WORKFLOW / profile) if path.is_dir())
    command = [sys.executable, "-m", "snakemake", *targets, "-s", str(WORKFLOW / "Snakefile")]
    command += ["--profile", next(folders, profile), "--configfile", "config.json"]
    command += ["--quiet", "rules", "--nolock"]  # ours is the lock, and a kill leaves none behind
    with subprocess.Popen(
        command, cwd=work, stdin=subprocess.DEVNULL, stdout=sys.stderr, start_new_session=True
    ) as snakemake:
        try:
            snakemake.wait()
        finally:
            if snakemake.poll() is None:  # as Ctrl-C would: it cancels its jobs, which save
                os.killpg(snakemake.pid, signal.SIGINT)
    if snakemake.returncode:
        raise SentiError(f"training stopped; the same command goes on. Logs: {work}/results/logs")


def handed_over(needs: Needs, task: str) -> Paths:
    """The first system that is built for `task`, with the first seed."""
    if not (systems := needs.plan.systems_in(["*"], CORPUS, task)):
        raise SentiError(f"build.systems needs a system for the task {task}")
    return Paths(needs.results, CORPUS, systems[0], needs.config.seeds[0])


def check_folder(out: Path, reviews: "Path | DataFrame") -> None:
    if out.exists() and not (out / MARKER).exists() and (not out.is_dir() or any(out.iterdir())):
        raise SentiError(f"{out} exists and is not from `senti train`; give --out a new folder")
    if isinstance(reviews, Path):
        source, work = reviews.resolve(), (out / "work").resolve()
        if source.is_relative_to(work) or out.resolve().is_relative_to(source):
            raise SentiError(f"{reviews} and the work under {out} must not lie inside each other")


def checked_bases(needs: Needs) -> Iterator[str]:
    """Fetch each base that is needed, check a reviser's, and say if that will take long."""
    systems = [name for task in PRODUCTS for name in needs.plan.systems_for(CORPUS, task)]
    for at in (
        own for name in systems for own in needs.trained_for(Paths(needs.results, CORPUS, name))
    ):
        try:
            for name in needs.bases(at):
                Base(*name.split("@")).folder()
        except SentiError as error:
            raise SentiError(f"{error}. Or add --base none, which needs no model") from error
        if (run := needs.plan.runs[CORPUS, at.system]).method == "reviser":
            from senti.methods.reviser.training import BART, is_bart_base

            if not is_bart_base(base := BART.unless(run.settings["base"])):
                yield f"{base.name} is taught from the start, which takes far longer than adapting."


def adaptation(rewriter: Path) -> str | None:
    last = "".join(read_model_file(rewriter)[0]["curve"][-1:])
    if not (found := re.fullmatch(r"(\w+) the adaptation \w+=(\S+) \w+=(\S+)", last)):
        return None
    return (
        f"The adaptation to your reviews was {found[1]}. Good rewrites less bad ones, on "
        f"validation sentences: {float(found[2]):.1f}% without it, {float(found[3]):.1f}% with it."
    )


def train(
    reviews: "Path | DataFrame",
    out: Path,
    say: Callable[[Iterable[str]], None],
    base: str | None,
    device: str,
    config: Values | Path | None,
    profile: str | None,
    **reading: Any,
) -> list[Path]:
    """The files of the rewriter, the generator and the report."""
    check_folder(out, reviews)
    changes = recipe.read_config(config) if isinstance(config, Path) else config or {}
    private = recipe.entry(changes, "corpora", CORPUS, "private") is not False
    inspection = Inspection(read_reviews(reviews, validated(Reading, reading)), private)
    if obstacle := inspection.obstacle():
        name = reviews if isinstance(reviews, Path) else "this table"
        raise SentiError(f"cannot train on {name}: {obstacle}")
    work = out / "work"
    plan, choice = recipe.planned(inspection, base, device, changes)
    needs = Needs(plan, work)
    if needs.config.build.corpora != [CORPUS]:
        raise SentiError(f"build.corpora must be [{CORPUS}]; build others with snakemake")
    made = {out / name: needs.model(handed_over(needs, task)) for task, name in PRODUCTS.items()}
    made[out / "report.html"] = needs.page
    say([*inspection.lines(), choice])
    say([*checked_bases(needs), f"Training takes some minutes. Logs: {needs.results / 'logs'}"])

    write(out / MARKER, "")
    try:
        with FileLock(work / ".lock", timeout=0):
            if profile and (work / BUILT_HERE).exists():
                forget_results(work)
            write_sentences(work / recipe.SOURCE, inspection.reviews.labelled)
            facts = json.dumps(inspection.summary())
            write(Paths(needs.results, CORPUS).of_corpus("reading.json"), facts)
            if profile:
                write(work / "config.json", needs.config.model_dump_json())
                targets = ["all", *(str(path.relative_to(work)) for path in made.values())]
                with beside(partial(submit, work, profile, targets), print, work / ".worker"):
                    pass  # from the worker, Snakemake is stopped even if this process is killed
            else:
                write(work / BUILT_HERE, "")
                build(needs, inspection)
            for target, source in made.items():
                if not target.exists() or sha256(target) != sha256(source):
                    write(target, source.read_bytes())
    except Timeout as error:
        raise SentiError(f"another `senti train` is at work in {out}") from error
    if outcome := adaptation(out / PRODUCTS["transfer"]):
        say([outcome])
    return list(made)


def forget_results(work: Path) -> None:
    """Models and checkpoints outlive this, under names that Snakemake does not know."""
    for path in list(work.glob("results/**/[!.]*")):
        if path.is_file() and path.suffix != ".checkpoint":
            path.unlink()
    (work / BUILT_HERE).unlink()
