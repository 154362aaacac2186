"""Files that people open in a spreadsheet: reading their rows, and keeping a cell text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

from senti.errors import SentiError

FORMULA_STARTS = ("=", "+", "-", "@")
SEPARATORS = "\t;|,"  # those that are rare in prose come first, and win a tie
SAMPLE_ROWS = 1000
Rows = list[list[str]]

csv.field_size_limit(2**31 - 1)


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def number(cell: str) -> float | None:
    """The value of `4`, `4.0` or `4,0`."""
    match = re.fullmatch(r"\s*'?([+-]?\d+(?:[.,]\d+)?)\s*", cell)
    return float(match[1].replace(",", ".")) if match else None


def read_text(path: Path, encoding: str = "utf-8", advice: str = "save it as UTF-8") -> str:
    try:
        text = path.read_bytes().decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SentiError(f"{path}, line {line}: these bytes are not {encoding}; {advice}") from error
    except (OSError, LookupError) as error:
        raise SentiError(f"cannot read {path}: {error}") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SentiError(f"{path}, line {line}: these bytes are not {encoding} text; {advice}")
    return text.removeprefix("\ufeff")


def filled(row: list[str]) -> bool:
    return any(map(str.strip, row))


def lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def line_by_line(text: str, separator: str) -> Iterator[list[str]]:
    """For a plain file, where a quotation mark that closes no cell on its line is only text."""
    for line in lines(text):
        try:
            yield next(csv.reader([line], delimiter=separator, strict=True))
        except csv.Error:
            yield line.rstrip("\r\n").split(separator)


def whole_rows(rows: Rows) -> int:
    """How many rows have the commonest width above one cell."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def find_separator(text: str) -> str:
    def regularity(separator: str) -> float:
        quoted = csv.reader(lines(text), delimiter=separator)
        samples = [list(islice(filter(filled, rows), SAMPLE_ROWS)) for rows in (quoted, line_by_line(text, separator))]
        return max(whole_rows(rows) / len(rows) for rows in samples if len(rows) > 1) if len(samples[1]) > 1 else whole_rows(samples[1])

    return max(SEPARATORS, key=regularity)


def delimited_rows(text: str) -> Rows:
    """Quoted cells keep their line breaks, unless reading them so would swallow rows."""
    separator = find_separator(text)
    try:
        reader = csv.reader(lines(text), delimiter=separator, strict=True)
        quoted = list(reader)
    except csv.Error:
        quoted = list(csv.reader(lines(text), delimiter=separator))
    else:
        if reader.line_num == len(quoted):  # no cell spans lines
            return quoted
    plain = list(line_by_line(text, separator))
    return plain if whole_rows(plain) > whole_rows(quoted) or len(plain) == len(quoted) else quoted


def workbook_rows(path: Path) -> Rows:
    """The one sheet that has anything in it."""
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = {
            sheet.title: [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        }
    except (BadZipFile, KeyError, OSError) as error:
        raise SentiError(f"{path} is not an xlsx workbook: {error}") from error
    tables = {title: rows for title, rows in sheets.items() if sum(sum(map(bool, row)) > 1 for row in rows) > 1}
    if len(tables) > 1:
        raise SentiError(f"{path} has several sheets with a table ({', '.join(tables)}); save the one to read by itself")
    return next(iter(tables.values()), [])


def read_rows(path: Path, encoding: str = "utf-8", advice: str = "save it as UTF-8") -> Rows:
    """The rows of a CSV, TSV or xlsx file that are not blank, with every cell as text."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return list(filter(filled, workbook_rows(path)))
    return list(filter(filled, delimited_rows(read_text(path, encoding, advice))))
