"""Each command and Python call as a user meets it: in a new process, on all cores."""

import csv
import os
import random
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import psutil

from benchmarks.timing import keep
from senti.data.sentences import OPPOSITE, SIDES, Sentence, read_sentences

SENTENCES = {"short": 1, "long": 10}  # in one text
TEXTS = "[row['text'] for row in csv.DictReader(open('reviews.csv', encoding='utf-8'))]"
# The arguments of each command, and the Python call that does the same.
INTERFACES = {
    "inspect": ("inspect reviews.csv", None),
    "rewrite": (
        "rewrite english --to positive reviews.csv --text text",
        f"[print(r.text, flush=True) for r in senti.load('english').stream({TEXTS}, 'positive')]",
    ),
    "generate": (
        "generate generator --label positive -n {size} --seed 0",
        "[print(one, flush=True) for one in senti.load('generator').stream('positive', {size}, 0)]",
    ),
    "score": ("score rewrites.csv", "senti.score('rewrites.csv')"),
    "train": ("train reviews.csv --out run", "senti.train('reviews.csv', out='run')"),
    "augment": ("augment reviews.csv --out more.csv", "senti.augment('reviews.csv')"),
}
Cell = dict[str, Any]


def write_inputs(folder: Path, pool: Sequence[Sentence], size: int, sentences: int) -> None:
    """Reviews of alternating labels, and for rewrites the same with a word put in."""
    rng = random.Random(0)
    reviews: list[tuple[str, ...]] = [("text", "label")]
    rewrites: list[tuple[str, ...]] = [("source", "text", "label")]
    texts = {side: [one.text for one in pool if one.label == side] for side in SIDES}
    for number in range(size):
        label = SIDES[number % 2]
        parts = [f"{text.rstrip(' .!?')}." for text in rng.sample(texts[label], sentences)]
        reviews.append((" ".join(parts), label))
        rewrites.append((" ".join(parts), " ".join(f"not {p}" for p in parts), OPPOSITE[label]))
    for name, rows in {"reviews": reviews, "rewrites": rewrites}.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def megabytes(process: psutil.Process) -> float:
    with suppress(psutil.Error):  # one of them has just ended
        family = [process, *process.children(recursive=True)]
        return sum(member.memory_info().rss for member in family) / 2**20
    return 0


def measured(command: Sequence[str], folder: Path, cap: float) -> Cell:
    """Memory is that of all its processes together, which is read twenty times a second."""
    start, peak = time.perf_counter(), 0.0
    with (folder / "lines").open("wb") as lines, (folder / "errors").open("wb") as errors:
        process = psutil.Popen(
            command, cwd=folder, stdout=lines, stderr=errors, start_new_session=True
        )
    try:
        while process.poll() is None:
            if time.perf_counter() - start > cap:
                printed = (folder / "lines").read_bytes().count(b"\n")
                return {"outcome": "stopped", "seconds": cap, "peak_mb": peak, "lines": printed}
            peak = max(peak, megabytes(process))
            time.sleep(0.05)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    if process.returncode:
        said = (folder / "errors").read_text("utf-8").strip().rpartition("\n")[2]
        outcome = "refused" if said.startswith(("Error: ", "senti.errors.")) else "failed"
        return {"outcome": outcome, "message": said}
    return {"outcome": "done", "seconds": time.perf_counter() - start, "peak_mb": peak}


def shown(cell: Cell) -> str:
    if "seconds" not in cell:
        return cell["outcome"]
    memory = f"{cell['peak_mb']:,.0f} MB"
    if cell["outcome"] == "done":
        return f"{cell['seconds']:,.1f} s, {memory}"
    progress = f" after {cell['lines']:,} lines" if cell["lines"] else ""
    return f"stopped at {cell['seconds']:g} s{progress}, {memory}"


def commands(name: str) -> Iterator[tuple[str, list[str]]]:
    arguments, call = INTERFACES[name]
    yield f"senti {name}", [sys.executable, "-m", "senti", *arguments.split()]
    if call:
        yield f"{name}, in Python", [sys.executable, "-c", f"import csv, senti; {call}"]


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path))
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--size", "sizes", multiple=True, type=click.IntRange(1), default=[1, 1000, 100_000])
@click.option("--cap", default=60.0, show_default=True, help="Seconds for one cell.")
@click.option(
    "--only", multiple=True, type=click.Choice(list(INTERFACES)), default=list(INTERFACES)[:4]
)
@click.option(
    "--generator", type=click.Path(exists=True, resolve_path=True), help="A model file to sample."
)
def main(
    corpora: Path,
    output: Path,
    sizes: Sequence[int],
    cap: float,
    only: Sequence[str],
    generator: str | None,
) -> None:
    """Time each interface on Yelp's sentences, and on reviews of ten. OUTPUT is a JSON file.

    Once a size is stopped at the cap, larger ones are not run. Nor is `generate` without a model.
    """
    pool, sizes = read_sentences(corpora / "yelp/unfiltered.jsonl"), sorted(sizes)
    header, cells, rows = ["Interface", "Texts", *(f"{size:,}" for size in sizes)], [], []

    def run(command: Sequence[str], size: int, texts: str) -> Cell:
        with TemporaryDirectory() as scratch:
            write_inputs(Path(scratch), pool, size, SENTENCES[texts])
            if generator:
                Path(scratch, "generator").symlink_to(generator)
            return measured([part.format(size=size) for part in command], Path(scratch), cap)

    for name in only:
        lengths, runnable = list(SENTENCES), name != "generate" or bool(generator)
        if name == "generate":
            lengths = lengths[:1]
        if runnable:  # a first use downloads and converts models
            run(next(commands(name))[1], 1, "short")
        for (interface, command), texts in product(commands(name), lengths):
            own: list[Cell] = []
            for size in sizes:
                goes_on = runnable and all(cell["outcome"] != "stopped" for cell in own)
                own.append(run(command, size, texts) if goes_on else {"outcome": "not run"})
                cells.append({"interface": interface, "texts": texts, "size": size} | own[-1])
            rows.append([interface, texts, *map(shown, own)])
            click.echo(" | ".join(rows[-1]))
            keep(output, cells, header, rows)


if __name__ == "__main__":
    main()
