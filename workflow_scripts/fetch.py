"""Fetch one pinned file."""

from pathlib import Path

from senti.data.download import fetch
from senti.workflow.script import run


def main(name: str, url: str, checksum: str, output: Path) -> None:
    fetch(name, url, checksum, output)


if __name__ == "__main__":
    run(main)
