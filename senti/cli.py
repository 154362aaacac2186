"""The `senti` command. Each subcommand imports what it needs, so that --help answers at once."""

import gzip
import json
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

import senti
from senti.errors import SentiError
from senti.process import collect_seldom
from senti.saving import replacing, suffix

MODEL = click.argument("model")
OUT = click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="In place of standard output."
)
STANDARD = Path("-")
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
ARCHIVE = click.argument("archive", type=EXISTING_FILE)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SentiError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:  # as after `| head`; click ends quietly
            raise
        except OSError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="senti")
def main() -> None:
    """Flip the sentiment of sentences, or generate sentences that have one."""
    collect_seldom()


def load(path: str, ability: str) -> Any:
    model = senti.load(path, "auto")
    if not hasattr(model, ability):
        other = "generate" if ability == "rewrite" else "rewrite"
        raise SentiError(f"{path} cannot {ability}; use it with `senti {other}`")
    return model


@contextmanager
def output(path: Path | None) -> Iterator[Any]:
    """Standard output, a device, or a file that is replaced only once all has been written."""
    if path is None or path == STANDARD:
        try:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        except OSError:  # else Python would try the same bytes again at exit, and say so
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        with replacing(path) as file:
            yield file


def print_lines(lines: Iterable[str], path: Path | None = None) -> None:
    with output(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.argument("file", type=click.Path(exists=True, path_type=Path)),
        click.option(
            "--text", "text_column", metavar="COLUMN", help="Name or number of the text's column."
        ),
        click.option(
            "--label", "label_column", metavar="COLUMN", help="Likewise, of the labels' column."
        ),
        click.option(
            "--scale", metavar="LOW-HIGH", help="Of ratings other than five stars; or `classes`."
        ),
        click.option("--encoding", default="utf-8", show_default=True),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@main.command()
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def inspect(file: Path, as_json: bool, **options: Any) -> None:
    """Show what is read from a review file, and what is dropped and why."""
    from senti.data.inspection import Inspection
    from senti.data.reviews import read_reviews
    from senti.data.settings import Reading

    inspection = Inspection(read_reviews(file, Reading(**options)))
    if as_json:
        print_lines([json.dumps(inspection.summary(), indent=2, ensure_ascii=False)])
    else:
        print_lines(inspection.lines())
        if obstacle := inspection.obstacle():
            print_lines([f"It cannot be trained on: {obstacle}."])


@main.command()
@reading_options
@click.option(
    "--out", required=True, metavar="DIR", type=click.Path(path_type=Path), help="A new folder."
)
@click.option(
    "--base",
    metavar="NAME_OR_FOLDER",
    help="What the rewriter starts from: english, a BART model, or none.  [default: english]",
)
@click.option("--profile", help="A Snakemake profile, such as slurm.")
@click.option(
    "--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto", show_default=True
)
@click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Settings to merge in.",
)
def train(file: Path, out: Path, **options: Any) -> None:
    """Train a rewriter and a generator on a review file."""
    from senti.workflow import own

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # waits for the worker
    print_lines(map(str, own.train(file, out, print_lines, **options)))


@main.command()
@MODEL
@click.option("--to", required=True, metavar="LABEL", help="The label that the text should get.")
@click.argument(
    "file", type=click.Path(True, dir_okay=False, allow_dash=True, path_type=Path), default="-"
)
@click.option("--text", "column", metavar="COLUMN", help="Name or number of a table's column.")
@OUT
@click.option("--json", "as_json", is_flag=True, help="Print an object for each text.")
def rewrite(
    model: str, to: str, file: Path, column: str | None, out: Path | None, as_json: bool
) -> None:
    """Rewrite each line of FILE or of standard input, or a column of a table.

    MODEL is `english`, or a rewriter's file.
    """
    from senti.data.tables import JSON, TABLES
    from senti.passage import Passage

    kind = suffix(file)
    is_table = column != "0" and (column is not None or kind in TABLES)
    fitting = JSON if as_json else TABLES if is_table and kind not in TABLES else [kind]
    if out and suffix(out) in TABLES and suffix(out) not in fitting:
        raise SentiError(f"senti converts nothing, and what it writes would not suit {out}")
    rewriter = load(model, "rewrite")
    rewriter.label_number(to)
    with click.open_file(file, "rb") as source, output(out) as sink:
        stream: Any = gzip.open(source) if file.suffix.lower() == ".gz" else source  # noqa: SIM115
        passage = Passage(partial(rewriter.stream, to=to), stream, sink, as_json)
        name = Path("standard input") if file == STANDARD else file
        if is_table:
            passage.table(name, kind, column)
        else:
            passage.lines(name, may_be_table=column is None)
    click.echo(passage.summary(), err=True)


@main.command()
@MODEL
@click.option("--label", required=True, metavar="LABEL", help="The label of the texts.")
@click.option("-n", type=click.IntRange(0), default=10, show_default=True, help="How many.")
@click.option("--seed", type=int, help="The same seed gives the same texts.")
@click.option(
    "--temperature", default=1.0, show_default=True, help="Lower is plainer and more fluent."
)
@click.option("--about", metavar="TOPIC", help="Words that each text must have.")
@click.option("--prefix", metavar="TEXT", help="How each text starts.")
@OUT
def generate(model: str, label: str, n: int, out: Path | None, **options: Any) -> None:
    """Print new texts, one a line. With --out, .csv, .tsv and .jsonl files get the label too."""
    from tqdm import tqdm

    from senti.data.sentences import Sentence
    from senti.data.writing import lines_for

    lines = lines_for(suffix(out) if out else "")
    generator = load(model, "generate")
    label = generator.labels[generator.label_number(label)]
    hidden = True if sys.stdout.isatty() and not out else None  # the texts themselves show progress
    texts = generator.stream(label, n, **options)
    with tqdm(texts, total=n, delay=2, leave=False, disable=hidden) as counted:
        print_lines(lines(Sentence(text, label) for text in counted), out)


@main.command()
@reading_options
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv, .tsv, .jsonl, .json, .xlsx or .parquet file.",
)
@click.option(
    "--model",
    metavar="DIR",
    type=click.Path(exists=True, path_type=Path),
    help="Use the models in this folder of `senti train`.",
)
def augment(file: Path, out: Path, model: Path | None, **options: Any) -> None:
    """Add rewritten and generated rows to a review file, and measure what they gain.

    Split off your test set first: the new rows are made from the real ones.
    """
    from senti.augmenting import command

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # clears its scratch
    command.augment(file, out, model, print_lines, **options)


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--corpus", metavar="NAME", help="Adds its references and metrics: yelp, mr, br or cr."
)
@click.option("--to", metavar="LABEL", help="The label that a plain file's lines were to get.")
@click.option("--source", type=EXISTING_FILE, help="The lines that a plain file rewrites.")
@click.option(
    "--per-label", is_flag=True, help="Each system is two plain files, the negative sources' first."
)
@click.option("--seeds", is_flag=True, help="The files are seeds of one system.")
@click.option(
    "--against", multiple=True, metavar="SYSTEM", help="A released system to test against."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def score(files: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Score rewrites or samples: tables with text, label and source, or plain lines."""
    from senti.scoring import printed

    scores = senti.score(*files, **options)
    if not as_json:
        print_lines(printed(scores, options["corpus"]))
    elif scores["system"].nunique() == scores["seeds"].max() == 1:
        print_lines([scores["value"].to_json()])
    else:
        print_lines([scores.reset_index().to_json(orient="records")])


@main.command()
@ARCHIVE
def verify(archive: Path) -> None:
    """Check every file of an archive against its manifest."""
    from senti.report.archive import verify

    verify(archive)
    click.echo(f"{archive} matches its manifest")


@main.command()
@ARCHIVE
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def restore(archive: Path, folder: Path) -> None:
    """Unpack an archive into a new folder, where its tables rebuild without training."""
    from senti.report.archive import restore

    restore(archive, folder)
    click.echo(f"Restored. To rebuild the tables, run snakemake in {folder}")
