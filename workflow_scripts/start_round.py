"""Write the blind sheets of a new rating round."""

import logging
from pathlib import Path

from pydantic import Json

from senti.ratings.sheets import start_round
from senti.report.layout import Layout
from senti.workflow.script import run


def main(paper: str, layout: Json[Layout], raters: int, results: Path, folder: Path) -> None:
    target = start_round(layout, results, folder, paper, raters)
    logging.warning(
        "Give each rater a sheet from %s, keep key.json from them, and put what comes back in %s",
        target / "sheets",
        target / "returned",
    )


if __name__ == "__main__":
    run(main)
