"""A user's lines or table on their way through a rewriter. What is not new keeps its bytes."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import chain, count
from pathlib import PurePath
from typing import Any, NamedTuple, get_args
from zipfile import ZipFile

from tqdm import tqdm

from senti.data.reviews import (
    TEXT,
    TOP_ROWS,
    columns_of,
    text_column,
    with_header,
    word_count,
    words,
)
from senti.data.settings import Reading
from senti.data.spreadsheet import (
    MAX_BYTES,
    SEPARATORS,
    WORKBOOK,
    Rows,
    as_text,
    check_size,
    decoded,
    filled,
    likely_separator,
    naming,
    split_lines,
    typed_records,
    usual_width,
    workbook_sheet,
)
from senti.data.tables import JSON, Table, json_documents, parquet_columns, record_table, unwrapped
from senti.errors import SentiError
from senti.rewriting import CHUNK_BYTES, MAX_CHARACTERS, Revision, Status, chunks

ADDED = ("rewrite", "status", "confidence")
BOM, SAVE_AS_UTF8 = "\ufeff", "save the file as UTF-8"
JSON_START = re.compile(r'\ufeff?\s*(\[\s*)?\{\s*"[^"]*"\s*:')
PROSE_MARK = re.compile(r"[,;] |(?<=\d),(?=\d{3}\b)")
SHEET_ROW = re.compile(r"(<((?:\w+:)?)row\b[^>]*?)(?:/>|(>.*?)</\2row>)", re.DOTALL)


class Line(NamedTuple):
    mark: str  # of byte order, or empty
    text: str
    end: str


def parsed_line(typed: bytes, number: int) -> Line:
    try:
        whole = typed.decode()
    except UnicodeDecodeError as error:
        raise SentiError(f"line {number} is not UTF-8; {SAVE_AS_UTF8}") from error
    mark, body = BOM if whole.startswith(BOM) else "", whole.removeprefix(BOM)
    text = body.rstrip("\r\n")
    if len(text) > MAX_CHARACTERS:
        raise SentiError(f"line {number} is over the limit of {MAX_CHARACTERS:,} characters")
    if "\0" in text:
        raise SentiError(f"line {number} has a NUL byte, so it is no plain text; {SAVE_AS_UTF8}")
    return Line(mark, text, body[len(text) :])


def arrivals(stream: io.BufferedIOBase) -> Iterator[list[Line]]:
    """The whole lines that have arrived, without waiting for more."""
    rest, numbers = b"", count(1)
    while block := stream.read1(CHUNK_BYTES):
        lines = (rest + block).splitlines(keepends=True)
        rest = b"" if block.endswith(b"\n") else lines.pop()
        if lines:
            yield [parsed_line(line, next(numbers)) for line in lines]
        if len(rest) > 4 * MAX_CHARACTERS:  # no character has more than four bytes
            raise SentiError(f"a line is over the limit of {MAX_CHARACTERS:,} characters")
    if rest:
        yield [parsed_line(rest, next(numbers))]


def looks_like_a_table(texts: list[str]) -> bool:
    """JSON; a header; or rows of one width, with separators that are not set as in prose."""
    lines = [f"{text.strip()}\n" for text in texts if text.strip()]
    bare = [PROSE_MARK.sub(" ", line) for line in lines]
    for mark in SEPARATORS:
        for line in lines[:5]:
            names = ["".join(words(name)) for name in line.split(mark) if word_count(name) < 4]
            if len(names) == line.count(mark) + 1 > 1 and not TEXT.isdisjoint(names):
                return True
        rows = [row for row, _ in typed_records(bare, mark)]
        width = usual_width(rows)
        if width > 1 and sum(len(row) == width for row in rows) > max(1, 0.7 * len(rows)):
            return True
    return JSON_START.match("".join(lines)) is not None


class Grid:
    """Rows of cells, among them any title, header and blank rows."""

    def __init__(self, rows: Rows, column: str | None) -> None:
        table = with_header(Table(list(filter(filled, rows))), Reading(text_column=column))
        number = text_column(columns_of(table), column).number
        self.rows, self.names, self.width = rows, table.header or [], max(map(len, rows))
        first = rows.index(table.header or next(filter(filled, rows)))
        self.places = [p for p in range(first, len(rows)) if rows[p] and rows[p] != self.names]
        self.texts = ["".join(rows[place][number : number + 1]) for place in self.places]
        top = self.texts[0].strip()
        if not (self.names or column) and word_count(top) < 3 and top[-1:].isalnum():
            raise SentiError(
                f"is its first row a header? If so, add --text {top!r}; else --text {number + 1}"
            )

    def additions(self, revisions: Sequence[Revision]) -> dict[int, Sequence[Any]]:
        """The new cells, by the place of their row."""
        headers = {place: ADDED for place, row in enumerate(self.rows) if row and row == self.names}
        return headers | {
            p: revision[1:] for p, revision in zip(self.places, revisions, strict=True)
        }


class Delimited(Grid):
    def __init__(self, content: bytes, suffix: str, column: str | None) -> None:
        self.mark = BOM if content.startswith(BOM.encode()) else ""
        lines = split_lines(decoded(content, "utf-8", SAVE_AS_UTF8))
        self.separator, regularity, is_row = likely_separator(lines)
        if regularity <= 0.5:  # one column
            self.separator = "\t" if suffix == ".tsv" else ","
        records = list(typed_records(lines, self.separator, is_row))
        self.typed = [typed for _, typed in records]
        super().__init__([row if typed.strip(" \r\n") else [] for row, typed in records], column)
        width = len(self.names) or usual_width(list(filter(filled, self.rows)))
        for place in self.places:
            if filled(self.rows[place][width:]):
                raise SentiError(
                    f"row {place + 1} has more cells than the others. "
                    "Put quotation marks around a text that holds the separator"
                )

    def cell(self, text: str, source: str, typed: str) -> str:
        """Quoted if it has to be, and never a formula that its source was not."""
        text = text if text.lstrip()[:1] == source.lstrip()[:1] else as_text(text)
        bare_quotes = '"' in source and source in typed.split(self.separator)
        marks = f"{self.separator}\r\n" + ("" if bare_quotes else '"')
        return text if set(marks).isdisjoint(text) else '"' + text.replace('"', '""') + '"'

    def extended(self, revisions: Sequence[Revision]) -> bytes:
        lines, sources = list(self.typed), dict(zip(self.places, self.texts, strict=True))
        for place, (text, *others) in self.additions(revisions).items():
            body = lines[place].rstrip("\r\n")
            cells = [body, *[""] * (self.width - len(self.rows[place]))]
            cells.append(self.cell(text, sources.get(place, ""), body))
            cells += ["" if value is None else str(value) for value in others]
            lines[place] = self.separator.join(cells) + lines[place][len(body) :]
        return (self.mark + "".join(lines)).encode()


class Workbook(Grid):
    """Cells go into the sheet's XML, since openpyxl would save no formula's value and no shape."""

    def __init__(self, content: bytes, column: str | None) -> None:
        self.book, (self.sheet, rows) = ZipFile(io.BytesIO(content)), workbook_sheet(content)
        super().__init__([row if filled(row) else [] for row in rows], column)
        self.width = max(map(len, rows))

    def cells(self, values: Sequence[Any], row: int, space: str) -> Iterator[str]:
        from openpyxl.utils import get_column_letter

        for column, value in enumerate(values, self.width + 1):
            start = f'<{space}c r="{get_column_letter(column)}{row}"'
            if isinstance(value, float):
                yield f"{start}><{space}v>{value}</{space}v></{space}c>"
            elif value:  # a string, and so never a formula
                text = re.sub(r"[\0-\x08\x0b-\x1f]", lambda m: f"_x{ord(m[0]):04X}_", escape(value))
                yield f'{start} t="inlineStr"><{space}is><{space}t xml:space="preserve">{text}'
                yield f"</{space}t></{space}is></{space}c>"

    def extended(self, revisions: Sequence[Revision]) -> bytes:
        additions, number = self.additions(revisions), 0

        def longer(row: re.Match[str]) -> str:
            nonlocal number
            start, space, rest = row.groups(">")
            stated = re.search(r"""\sr=["'](\d+)""", start)
            number = int(stated[1]) if stated else number + 1
            cells = self.cells(additions.get(number - 1, ()), number, space)
            return "".join([re.sub(r'\sspans="[^"]*"', "", start), rest, *cells, f"</{space}row>"])

        sheet = SHEET_ROW.sub(longer, self.book.read(self.sheet).decode())
        sheet = re.sub(r"<(\w+:)?dimension\b[^>]*/>", "", sheet)  # optional, and now too narrow
        with ZipFile(content := io.BytesIO(), "w") as book:
            for member in self.book.infolist():
                part = sheet if member.filename == self.sheet else self.book.read(member)
                book.writestr(member, part)
        return content.getvalue()


class Records:
    """Objects, one for each row."""

    def __init__(self, records: list[dict[str, Any]], column: str | None) -> None:
        table = with_header(record_table(records), Reading())
        chosen = text_column(columns_of(table), column)
        self.names = list(dict.fromkeys(chain.from_iterable(records)))
        self.texts = [
            row[chosen.number] or (None if record.get(chosen.name) is None else "")
            for row, record in zip(table.rows, records, strict=True)
        ]


class Json(Records):
    def __init__(self, content: bytes, suffix: str, column: str | None) -> None:
        self.mark = BOM if content.startswith(BOM.encode()) else ""
        self.text, found = decoded(content, "utf-8", SAVE_AS_UTF8), {}

        def noted(*arguments: Any) -> tuple[dict[str, Any], int]:
            record, end = json.decoder.JSONObject(*arguments)  # type: ignore[attr-defined]
            found[id(record)] = record, end
            return record, end

        decoder: Any = json.JSONDecoder(parse_float=str, parse_int=str)
        decoder.parse_object = noted
        decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
        records = json_documents(self.text, decoder)
        if len(records) == 1 and suffix not in (".jsonl", ".ndjson"):
            records = unwrapped(records[0])
        if not all(id(record) in found for record in records):
            raise SentiError("to be rewritten, JSON must have an object for each review")
        self.ends = [found[id(record)][1] for record in records]
        super().__init__(records, column)

    def extended(self, revisions: Sequence[Revision]) -> bytes:
        pieces, start = [self.mark], 0
        for end, revision in zip(self.ends, revisions, strict=True):
            body = self.text[start:end].removesuffix("}").rstrip()
            added = json.dumps(dict(zip(ADDED, revision[1:], strict=True)), ensure_ascii=False)
            pieces += [body, "" if body.endswith("{") else ", ", added[1:-1]]
            start += len(body)
        return "".join([*pieces, self.text[start:]]).encode()


class Parquet(Records):
    def __init__(self, content: bytes, column: str | None) -> None:
        self.table = parquet_columns(content)
        super().__init__(self.table.to_pylist(), column)

    def extended(self, revisions: Sequence[Revision]) -> bytes:
        from pyarrow import array, parquet

        _, *columns = zip(*revisions, strict=True)
        table, content = self.table, io.BytesIO()
        for name, values, kind in zip(ADDED, columns, ("string", "string", "double"), strict=True):
            table = table.append_column(name, array(values, kind))
        parquet.write_table(table, content)
        return content.getvalue()


def opened(
    content: bytes, suffix: str, column: str | None
) -> Delimited | Workbook | Json | Parquet:
    """A table's `names` and `texts`; `extended` gives its file with a revision on each row."""
    if suffix in WORKBOOK or content.startswith(b"PK\3\4"):
        return Workbook(content, column)
    if suffix == ".parquet" or content.startswith(b"PAR1\x15"):
        return Parquet(content, column)
    if suffix in JSON or JSON_START.match(content[:1000].decode(errors="replace")):
        return Json(content, suffix, column)
    return Delimited(content, suffix, column)


@dataclass
class Passage:
    """From `source` through `revise` to `sink`, as it came or else as JSON Lines."""

    revise: Callable[[list[Any]], Iterable[Revision]]
    source: io.BufferedIOBase
    sink: io.BufferedIOBase
    as_json: bool
    counts: Counter[str | None] = field(default_factory=Counter)

    def revised(self, texts: list[Any], bar: tqdm) -> list[Revision]:
        revisions = list(self.revise(texts))
        self.counts.update(revision.status for revision in revisions)
        bar.update(len(texts))
        if self.as_json:
            lines = (json.dumps(revision._asdict(), ensure_ascii=False) for revision in revisions)
            self.write("".join(f"{line}\n" for line in lines).encode())
        return revisions

    def write(self, content: bytes) -> None:
        self.sink.write(content)
        self.sink.flush()

    def progress(self, total: int | None = None, shown: bool = True) -> tqdm:
        pause = 0.3 if sys.stderr.isatty() else 10
        options = {"unit": " texts", "leave": False, "mininterval": pause, "miniters": 1}
        return tqdm(total=total, delay=3, disable=not shown, **options)

    def read_lines(self, name: PurePath, may_be_table: bool) -> Iterator[list[Line]]:
        """A table is refused: as lines, its other cells would be rewritten too."""
        top: list[str] = []
        with naming(name):
            for lines in arrivals(self.source):
                if may_be_table and len(top) < TOP_ROWS:
                    top += [line.text for line in lines]
                    if looks_like_a_table(top):
                        raise SentiError(
                            "it looks like a table. Add --text COLUMN to rewrite one column, "
                            "or --text 0 to rewrite whole lines"
                        )
                yield lines

    def lines(self, name: PurePath, may_be_table: bool) -> None:
        with self.progress(shown=not (self.source.isatty() or self.sink.isatty())) as bar:
            for lines in self.read_lines(name, may_be_table):
                pairs = zip(lines, self.revised([line.text for line in lines], bar), strict=True)
                if not self.as_json:
                    self.write(
                        "".join(old.mark + new.text + old.end for old, new in pairs).encode()
                    )

    def table(self, name: PurePath, suffix: str, column: str | None) -> None:
        with naming(name):
            check_size(len(content := self.source.read(MAX_BYTES + 1)))
            table = opened(content, suffix, column)
            batches = list(chunks(table.texts, CHUNK_BYTES))
            taken = [name for name in table.names if name.strip().lower() in ADDED]
            if taken and not self.as_json:
                raise SentiError(f"it has a column {taken[0]!r} already. Rename it, or add --json")
            if isinstance(table, Workbook | Parquet) and self.sink.isatty() and not self.as_json:
                raise SentiError("a terminal cannot show such a file. Add --out FILE, or --json")
        with self.progress(len(table.texts), not (self.as_json and self.sink.isatty())) as bar:
            revisions = [revision for texts in batches for revision in self.revised(texts, bar)]
        if not self.as_json:
            self.write(table.extended(revisions))

    def summary(self) -> str:
        counts = dict.fromkeys(get_args(Status), 0) | self.counts
        return ", ".join(f"{n:,} {status or 'missing'}" for status, n in counts.items())
