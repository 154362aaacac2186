"""Draw one figure."""

from pathlib import Path

from pydantic import Json

from senti.report import figures
from senti.report.layout import Layout
from senti.workflow.script import run


def main(kind: str, layout: Json[Layout], results: Path, output: Path) -> None:
    figures.save(getattr(figures, kind)(layout, results), output)


if __name__ == "__main__":
    run(main)
