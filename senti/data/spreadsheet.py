"""Files that people open in a spreadsheet: reading their rows, and keeping a cell text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from senti.errors import SentiError

FORMULA_STARTS = ("=", "+", "-", "@")
SEPARATORS = "\t;|,"  # those that are rare in prose come first, and win a tie
SAMPLE_ROWS = 1000
MAX_BYTES = 10**9
Rows = list[list[str]]

csv.field_size_limit(2**31 - 1)


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def read_text(path: Path, encoding: str = "utf-8", advice: str = "save it as UTF-8") -> str:
    try:
        text = path.read_bytes().decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SentiError(
            f"{path}, line {line}: these bytes are not {encoding}; {advice}"
        ) from error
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


def records(text_lines: list[str], separator: str) -> Iterator[list[str]]:
    """Quoted cells keep their line breaks, but a stray quotation mark is text and ends no row."""
    position = 0
    while position < len(text_lines):
        row, used = text_lines[position].rstrip("\r\n").split(separator), 1
        if '"' in text_lines[position]:
            following = (text_lines[i] for i in range(position, len(text_lines)))
            reader = csv.reader(following, delimiter=separator, strict=True, skipinitialspace=True)
            with suppress(csv.Error):
                quoted = next(reader)
                # Prose has no tabs, so a cell that spans lines and holds one has swallowed rows.
                if separator != "\t" or not any("\t" in cell and "\n" in cell for cell in quoted):
                    row, used = quoted, reader.line_num
        position += used
        if filled(row):
            yield row


def delimited_rows(text: str) -> Rows:
    """Split by the separator that gives most rows one width."""
    text_lines = list(lines(text))

    def regularity(separator: str) -> float:
        widths = Counter(map(len, islice(records(text_lines, separator), SAMPLE_ROWS)))
        return max(
            (count / widths.total() for width, count in widths.items() if width > 1), default=0
        )

    return list(records(text_lines, max(SEPARATORS, key=regularity)))


def workbook_rows(path: Path) -> Rows:
    """The one visible sheet that holds a table."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise SentiError(f"{path} unpacks to more than the limit of 1 GB")
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = {}
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs record a wrong size
            rows = (
                ["" if cell is None else unescape(str(cell)) for cell in row]
                for row in sheet.values
            )
            sheets[sheet.title] = list(filter(filled, rows))
    except (BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise SentiError(f"{path} is not an xlsx workbook: {error}") from error
    tables = [
        title for title, rows in sheets.items() if sum(sum(map(bool, row)) > 1 for row in rows) > 1
    ]
    if len(tables) > 1:
        raise SentiError(f"{path} has tables on the sheets {', '.join(tables)}; save one by itself")
    table = sheets[tables[0]] if tables else []
    width = max(map(len, table), default=0)
    return [row + [""] * (width - len(row)) for row in table]


def read_rows(path: Path, encoding: str = "utf-8", advice: str = "save it as UTF-8") -> Rows:
    """The rows of a CSV, TSV or xlsx file that are not blank, with every cell as text."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return workbook_rows(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".parquet", ".gz", ".zip"):
        raise SentiError(f"senti does not read {path.suffix} files; save {path} as CSV or xlsx")
    return delimited_rows(read_text(path, encoding, advice))
