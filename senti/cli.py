"""The `senti` command. Each subcommand imports what it needs, so that --help answers at once."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

import click

import senti
from senti.errors import SentiError

MODEL = click.argument("model")
ARCHIVE = click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))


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


def load(path: str, ability: str) -> Any:
    model = senti.load(path)
    if not hasattr(model, ability):
        other = "generate" if ability == "rewrite" else "rewrite"
        raise SentiError(f"{path} cannot {ability}; use it with `senti {other}`")
    return model


def text_lines(stream: BinaryIO) -> Iterable[str]:
    for number, line in enumerate(stream, 1):
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError as error:
            raise SentiError(f"line {number} is not UTF-8; save the file as UTF-8") from error


def print_lines(lines: Iterable[str]) -> None:
    try:
        sys.stdout.buffer.writelines(f"{line}\n".encode() for line in lines)
        sys.stdout.buffer.flush()
    except OSError:  # else Python would try the same bytes again at exit, and say so
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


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
@click.argument("file", type=click.File("rb"), default="-")
def rewrite(model: str, to: str, file: BinaryIO) -> None:
    """Rewrite each line of FILE, or of standard input."""
    rewriter, lines = load(model, "rewrite"), text_lines(file)
    rewriter.label_number(to)
    for batch in ([line] for line in lines) if file.isatty() else [lines]:  # for a typist, at once
        print_lines(revision.text for revision in rewriter.stream(batch, to))


@main.command()
@MODEL
@click.option("--label", required=True, metavar="LABEL", help="The label of the sentences.")
@click.option("-n", type=click.IntRange(0), default=10, show_default=True, help="How many.")
@click.option("--seed", type=int, help="The same seed gives the same sentences.")
@click.option(
    "--temperature", default=1.0, show_default=True, help="Lower is plainer and more fluent."
)
def generate(model: str, label: str, n: int, seed: int | None, temperature: float) -> None:
    """Print new sentences, one a line."""
    print_lines(load(model, "generate").stream(label, n, seed, temperature))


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
