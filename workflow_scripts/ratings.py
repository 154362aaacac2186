"""Summarise the returned rating sheets of one paper."""

from pathlib import Path

from pydantic import Json

from senti.ratings.summary import CAPTION, report
from senti.report import figures
from senti.report.layout import Layout
from senti.report.render import write_report
from senti.workflow.script import run

TITLES = {"smae": "SMAE, Table 2: human ratings", "sentigan": "SentiGAN, Figure 3: human ratings"}


def main(paper: str, layout: Json[Layout], results: Path, folder: Path, output: Path) -> None:
    summary = report(layout, results, folder, paper)
    write_report(output, TITLES[paper], CAPTION, summary)
    if paper == "sentigan":
        latest = summary.data[summary.data["round"] == summary.data["round"].iloc[-1]]
        intervals = latest.assign(std=latest["high"] - latest["mean"])
        figure = figures.bars(intervals, "intelligibility", "Intelligibility, with 95% interval")
        figures.save(figure, output.with_suffix(".png"))


if __name__ == "__main__":
    run(main)
