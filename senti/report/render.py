"""Tables as CSV, Markdown and LaTeX, and a page of them. Text from a corpus stays text."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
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
FIGURE = Markup('<figure tabindex="0"><img src="data:image/png;base64,{}" alt="{}"></figure>')
NUMBERS = re.compile(r"(?:[-+\d.,:%()±†\s]|\b(?:to|of|and)\b)*")  # a cell that holds only numbers
PROSE_LENGTH = 36  # characters; the page keeps a longer cell from growing narrow and tall
MARKDOWN_STYLES = {"plain": "%s", "bold": "**%s**", "italic": "*%s*"}
LATEX_STYLES = {"plain": "%s", "bold": r"\textbf{%s}", "italic": r"\textit{%s}"}
SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
LATEX = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}",
    "`": r"\`{}", "±": r"$\pm$", "\n": " ",
    "↑": r"$\uparrow$", "↓": r"$\downarrow$", "†": r"$^\dagger$",
} | {character: f"\\{character}" for character in "&%$#_{}"}  # fmt: skip


class Marked(tuple[tuple[str, str], ...]):
    """A cell in pieces, each with its style: plain, bold or italic."""

    def __str__(self) -> str:
        return "".join(text for text, _ in self)


@dataclass
class Report:
    data: pd.DataFrame  # tidy, for the CSV file
    blocks: dict[str, pd.DataFrame]  # in the paper's shape, by heading
    legend: str = ""  # how to read a cell


def markdown_text(text: str) -> str:
    one_line = re.sub(r"\s+", " ", text)
    return re.sub(r"[\\`*\[\]<>|&#~$@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line)


def latex_text(text: str) -> str:
    return text.translate(str.maketrans(LATEX))


def cells(
    block: pd.DataFrame, escape: Callable[[str], str], styles: dict[str, str]
) -> list[list[str]]:
    def show(cell: object) -> str:
        pieces = cell if isinstance(cell, Marked) else [(str(cell), "plain")]
        return "".join(styles[style] % escape(text) for text, style in pieces)

    return [[show(cell) for cell in row] for row in [block.columns, *block.itertuples(index=False)]]


def alignments(block: pd.DataFrame, left: str, right: str) -> list[str]:
    """Columns of numbers stand to the right."""
    return [
        right if all(NUMBERS.fullmatch(str(cell)) for cell in column) else left
        for _, column in block.items()
    ]


def markdown(title: str, caption: str, blocks: dict[str, pd.DataFrame], footnote: str) -> str:
    lines = [f"## {markdown_text(title)}", "", markdown_text(caption)]
    for heading, block in blocks.items():
        header, *body = cells(block, markdown_text, MARKDOWN_STYLES)
        rule = alignments(block, "---", "---:")
        lines += ["", f"### {markdown_text(heading)}", ""]
        lines += [f"| {' | '.join(row)} |" for row in [header, rule, *body]]
    return "\n".join([*lines, "", markdown_text(footnote)]).rstrip() + "\n"


def latex(title: str, caption: str, blocks: dict[str, pd.DataFrame]) -> str:
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    for number, (heading, block) in enumerate(blocks.items()):
        header, *body = (" & ".join(row) + r" \\" for row in cells(block, latex_text, LATEX_STYLES))
        words = f"{title}: {heading}. {caption if number == 0 else ''}".strip()
        columns = "".join(alignments(block, "l", "r"))
        lines += [r"\begin{table}\centering", SHRINK_TO_FIT]
        lines += [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule"]
        lines += [*body, r"\bottomrule", r"\end{tabular}}"]
        lines += [rf"\caption{{{latex_text(words)}}}", r"\end{table}"]
    return "\n".join(lines) + "\n"


def write_report(path: Path, title: str, caption: str, report: Report, footnote: str = "") -> None:
    caption = f"{report.legend} {caption}".strip()
    data = report.data.map(lambda cell: as_text(cell) if isinstance(cell, str) else cell)
    write(path, data.to_csv(index=False, float_format="%.6g", lineterminator="\n"))
    write(path.with_suffix(".md"), markdown(title, caption, report.blocks, footnote))
    write(path.with_suffix(".tex"), latex(title, f"{caption} {footnote}", report.blocks))


def section(path: Path) -> tuple[Markup, Markup]:
    """Its title, which a figure lacks, and its HTML."""
    if path.suffix == ".png":
        return Markup(), FIGURE.format(base64.b64encode(path.read_bytes()).decode(), path.name)
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    reader.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
    reader.add_render_rule("table_close", lambda *_: "</table></div>")
    tokens = reader.parse(path.read_text("utf-8"))
    for cell, inside in pairwise(tokens):
        if cell.type == "td_open" and not cell.attrs and len(inside.content) > PROSE_LENGTH:
            cell.attrSet("class", "prose")
    title = next(token.content for token in tokens if token.type == "inline")
    content = reader.renderer.render(tokens, reader.options, {})
    return Markup(reader.renderInline(title)), Markup(content)


def page(title: str, parts: Sequence[Path]) -> str:
    """One self-contained HTML page, from Markdown tables and PNG figures."""
    template = jinja2.Template(TEMPLATE.read_text("utf-8"), autoescape=True)
    return template.render(title=title, sections=list(map(section, parts)))
