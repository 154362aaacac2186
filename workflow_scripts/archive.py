"""Bundle a run."""

from pathlib import Path

from pydantic import Json

from senti.archive.bundle import write_archive
from senti.workflow.config import Config
from senti.workflow.script import run


def main(config: Json[Config], files: list[Path], output: Path) -> None:
    write_archive(config, Path(__file__).parents[1], files, output)


if __name__ == "__main__":
    run(main)
