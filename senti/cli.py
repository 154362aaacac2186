"""The `senti` command. Each subcommand imports what it needs, so that --help answers at once."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import click

import senti
from senti.errors import SentiError

MODEL = click.argument("model", type=click.Path(path_type=Path))
ARCHIVE = click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SentiError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="senti")
def main() -> None:
    """Flip the sentiment of sentences, or generate sentences that have one."""


def load(path: Path, ability: str) -> Any:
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
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in lines)
    sys.stdout.buffer.flush()


@main.command()
@MODEL
@click.option("--to", required=True, metavar="LABEL", help="The label that the text should get.")
@click.argument("file", type=click.File("rb"), default="-")
def rewrite(model: Path, to: str, file: BinaryIO) -> None:
    """Rewrite each line of FILE, or of standard input."""
    print_lines(load(model, "rewrite").stream(text_lines(file), to))


@main.command()
@MODEL
@click.option("--label", required=True, metavar="LABEL", help="The label of the sentences.")
@click.option("-n", type=click.IntRange(0), default=10, show_default=True, help="How many.")
@click.option("--seed", type=int, help="The same seed gives the same sentences.")
def generate(model: Path, label: str, n: int, seed: int | None) -> None:
    """Print new sentences, one a line."""
    print_lines(load(model, "generate").stream(label, n, seed))


@main.command()
@ARCHIVE
def verify(archive: Path) -> None:
    """Check every file of an archive against its manifest."""
    from senti.archive import manifest

    manifest.verify(archive)
    click.echo(f"{archive} matches its manifest")


@main.command()
@ARCHIVE
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def restore(archive: Path, folder: Path) -> None:
    """Unpack an archive into a new folder, where its tables rebuild without training."""
    from senti.archive import manifest

    manifest.restore(archive, folder)
    click.echo(f"Restored. To rebuild the tables, run snakemake in {folder}")
