"""Fetch one pinned file."""

from pathlib import Path

from senti.corpus.download import fetch
from senti.pipeline.script import run


def main(name: str, url: str, sha256: str, output: Path) -> None:
    fetch(name, url, sha256, output)


if __name__ == "__main__":
    run(main)
