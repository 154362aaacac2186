"""Write one table as CSV, Markdown and LaTeX."""

from importlib import import_module
from pathlib import Path

from pydantic import Json

from senti.report.layout import Layout
from senti.report.render import write_report
from senti.workflow.script import run


def main(kind: str, layout: Json[Layout], results: Path, output: Path) -> None:
    module = import_module(f"senti.report.{kind}")
    caption = f"{module.LEGEND} {layout.full_caption(results)}"
    write_report(output, layout.title, caption, module.report(layout, results))


if __name__ == "__main__":
    run(main)
