"""Put tables and figures on one page."""

from pathlib import Path

from senti.files import write
from senti.report.page import page
from senti.workflow.script import run


def main(title: str, parts: list[Path], output: Path) -> None:
    write(output, page(title, parts))


if __name__ == "__main__":
    run(main)
