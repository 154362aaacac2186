"""Tables as CSV, Markdown and LaTeX, and a page of them. Text from a corpus stays text."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from markdown_it import MarkdownIt
from markupsafe import Markup

from senti.data.spreadsheet import as_text
from senti.files import write

Record = dict[str, Any]  # a row of a table
TEMPLATE = Path(__file__).with_name("page.html")
FIGURE = Markup(
    '<figure><img src="data:image/png;base64,{0}" alt="{1}"><figcaption>{1}</figcaption></figure>'
)
SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
LATEX = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}",
    "`": r"\`{}", "±": r"$\pm$", "\n": " ",
    "↑": r"$\uparrow$", "↓": r"$\downarrow$", "†": r"$^\dagger$",
} | {character: f"\\{character}" for character in "&%$#_{}"}  # fmt: skip


class Marked(tuple[tuple[str, bool], ...]):
    """A cell of words, each with whether it is set in bold."""


@dataclass
class Report:
    data: pd.DataFrame  # tidy, for the CSV file
    blocks: dict[str, pd.DataFrame]  # in the paper's shape, by heading
    legend: str = ""  # how to read a cell


def markdown_text(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]<>|&#~$@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split())
    )


def latex_text(text: str) -> str:
    return text.translate(str.maketrans(LATEX))


def cells(block: pd.DataFrame, escape: Callable[[str], str], bold: str) -> list[list[str]]:
    def show(cell: object) -> str:
        if isinstance(cell, Marked):
            return " ".join(bold % escape(word) if new else escape(word) for word, new in cell)
        return escape(str(cell))

    return [[show(cell) for cell in row] for row in [block.columns, *block.itertuples(index=False)]]


def markdown(title: str, caption: str, blocks: dict[str, pd.DataFrame]) -> str:
    lines = [f"## {markdown_text(title)}", "", markdown_text(caption)]
    for heading, block in blocks.items():
        header, *body = cells(block, markdown_text, "**%s**")
        lines += ["", f"### {markdown_text(heading)}", ""]
        lines += [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body]]
    return "\n".join(lines) + "\n"


def latex(title: str, caption: str, blocks: dict[str, pd.DataFrame]) -> str:
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    for number, (heading, block) in enumerate(blocks.items()):
        header, *body = (
            " & ".join(row) + r" \\" for row in cells(block, latex_text, r"\textbf{%s}")
        )
        words = f"{title}: {heading}. {caption if number == 0 else ''}".strip()
        lines += [r"\begin{table}\centering", SHRINK_TO_FIT]
        lines += [rf"\begin{{tabular}}{{{'l' * block.shape[1]}}}", r"\toprule", header, r"\midrule"]
        lines += [*body, r"\bottomrule", r"\end{tabular}}"]
        lines += [rf"\caption{{{latex_text(words)}}}", r"\end{table}"]
    return "\n".join(lines) + "\n"


def write_report(path: Path, title: str, caption: str, report: Report) -> None:
    caption = f"{report.legend} {caption}".strip()
    data = report.data.map(lambda cell: as_text(cell) if isinstance(cell, str) else cell)
    write(path, data.to_csv(index=False, float_format="%.6g", lineterminator="\n"))
    write(path.with_suffix(".md"), markdown(title, caption, report.blocks))
    write(path.with_suffix(".tex"), latex(title, caption, report.blocks))


def section(path: Path) -> Markup:
    if path.suffix == ".png":
        return FIGURE.format(base64.b64encode(path.read_bytes()).decode(), path.name)
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    return Markup(reader.render(path.read_text("utf-8")))


def page(title: str, parts: Sequence[Path]) -> str:
    """One self-contained HTML page, from Markdown tables and PNG figures."""
    template = jinja2.Template(TEMPLATE.read_text("utf-8"), autoescape=True)
    return template.render(title=title, sections=map(section, parts))
