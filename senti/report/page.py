"""One self-contained HTML page from Markdown tables and PNG figures."""

import base64
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def section(path: Path) -> Markup:
    if path.suffix == ".png":
        data = base64.b64encode(path.read_bytes()).decode()
        figure = Markup(
            '<figure><img src="data:image/png;base64,{0}" alt="{1}">'
            "<figcaption>{1}</figcaption></figure>"
        )
        return figure.format(data, path.name)
    return Markup(MARKDOWN.render(path.read_text("utf-8")))


def page(title: str, parts: Sequence[Path]) -> str:
    template = files("senti.report").joinpath("page.html").read_text("utf-8")
    return jinja2.Template(template, autoescape=True).render(
        title=title, sections=map(section, parts)
    )
