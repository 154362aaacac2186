"""Files that people open in a spreadsheet: reading their rows, and keeping a cell text."""

import csv
import io
import re
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePath
from typing import Any
from zipfile import BadZipFile, ZipFile

from senti.errors import SentiError

FORMULA_STARTS = ("=", "+", "-", "@")
SEPARATORS = "\t;|,"  # those that are rare in prose come first, and win a tie
# Lines of two cells, where the separator may stand in the text too.
PAIRS = {" ": re.compile(r"(__label__\S+|\d) (.*)"), "@": re.compile(r"(.*)@([\w -]{1,40})")}
ADVICE = "name the file's encoding with --encoding, such as --encoding cp1252"
WORKBOOK = (".xlsx", ".xlsm")
UNREADABLE = (OSError, EOFError, BadZipFile, zlib.error, RuntimeError, LookupError, ValueError)
SAMPLE_ROWS = 1000
MAX_BYTES = 10**9
Rows = list[list[str]]

csv.field_size_limit(2**31 - 1)


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SentiError("it is over the limit of 1 GB, unpacked; a sample of its rows is enough")


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Say which file an error is about."""
    name = source if isinstance(source, PurePath) else "the DataFrame"
    try:
        yield
    except SentiError as error:
        raise SentiError(f"{name}: {error}") from error
    except UNREADABLE as error:
        raise SentiError(f"{name}: it cannot be read ({error})") from error


def decoded(content: bytes, encoding: str, advice: str = ADVICE) -> str:
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SentiError(f"line {line} is not {encoding} text; {advice}") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SentiError(f"line {line} has a NUL byte, so it is not {encoding} text; {advice}")
    return text.removeprefix("\ufeff")


def filled(row: list[str]) -> bool:
    return any(map(str.strip, row))


def usual_width(rows: Rows) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def split_lines(text: str) -> list[str]:
    """With their endings. Unlike `str.splitlines`, it leaves a form feed or U+2028 in its line."""
    return io.StringIO(text, newline="").readlines()


def typed_records(
    lines: list[str], separator: str, is_row: Callable[[str], bool] = lambda _: False
) -> Iterator[tuple[list[str], str]]:
    """Each row, with its lines as they were typed.

    A cell may span lines, unless it starts and ends in a whole row: those marks are strays.
    """
    position = doubted_until = 0
    while position < len(lines):
        row, used = lines[position].rstrip("\r\n").split(separator), 1
        if '"' in lines[position]:
            stop = position + 1 if position < doubted_until else len(lines)  # keeps the time linear
            following = map(lines.__getitem__, range(position, stop))
            reader = csv.reader(following, delimiter=separator, strict=True, skipinitialspace=True)
            try:
                quoted, last = next(reader), position + reader.line_num - 1
                if last > position and is_row(lines[position]) and is_row(lines[last]):
                    raise csv.Error
                row, used = quoted, reader.line_num
            except csv.Error:
                doubted_until = max(doubted_until, position + reader.line_num - 1)
        yield row, "".join(lines[position : position + used])
        position += used


def records(*arguments: Any) -> Iterator[list[str]]:
    return (row for row, _ in typed_records(*arguments) if filled(row))


def row_test(sample: Rows, lines: list[str], separator: str) -> Callable[[str], bool]:
    """Whether a line has a row's cells, with a usual value in each column that has few."""
    width = usual_width(sample)
    unquoted = [line.split(separator) for line in lines if '"' not in line]
    rows = [row for row in sample + unquoted if len(row) == width]  # a stray may have cut `sample`
    classes = {}
    for column, counts in enumerate(map(Counter, zip(*rows, strict=True))):
        usual = {value: count for value, count in counts.items() if count > max(2, len(rows) / 20)}
        if sum(usual.values()) > 0.75 * len(rows):
            classes[column] = usual

    def is_row(line: str) -> bool:
        cells = line.rstrip("\r\n").split(separator)
        known = (cells[i] in values or cells[i - width] in values for i, values in classes.items())
        return len(cells) >= width and all(known) and (bool(classes) or separator == "\t")

    return is_row


def likely_separator(lines: list[str]) -> tuple[str, float, Callable[[str], bool]]:
    """The one that gives most rows one width; the share of those rows; and its `row_test`."""
    samples = {mark: list(islice(records(lines, mark), SAMPLE_ROWS)) for mark in SEPARATORS}

    def regularity(separator: str) -> float:
        widths = Counter(len(row) for row in samples[separator] if len(row) > 1)
        return max(widths.values(), default=0) / max(len(samples[separator]), 1)

    separator = max(SEPARATORS, key=regularity)
    return separator, regularity(separator), row_test(samples[separator], top(lines), separator)


def top(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines[:SAMPLE_ROWS] if line.strip()]


def delimited_rows(text: str) -> tuple[Rows, str]:
    """The rows that are not blank, and the separator."""
    lines = split_lines(text)
    (separator, regularity, is_row), first = likely_separator(lines), top(lines)
    for mark, pair in PAIRS.items():
        if sum(map(bool, map(pair.fullmatch, first))) > len(first) * max(regularity, 0.9):
            cut = ((pair.fullmatch(line), line) for line in map(str.strip, lines) if line)
            return [list(match.groups()) if match else [line] for match, line in cut], mark
    return list(records(lines, separator, is_row)), separator


def workbook_sheet(content: bytes) -> tuple[str, Rows]:
    """The one visible sheet that holds a table: its place in the archive, and all its rows."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def text(cell: object) -> str:
        escaped = unescape("" if cell is None else str(cell))  # an emoji is two escapes
        return escaped.encode("utf-16", "surrogatepass").decode("utf-16")

    sheets, places = {}, {}
    try:
        check_size(sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs record a wrong size
                sheets[sheet.title] = [list(map(text, row)) for row in sheet.values]
                places[sheet.title] = sheet._worksheet_path
    except SentiError:
        raise
    except Exception as error:  # openpyxl raises errors of any type on a damaged file
        cause = str(error).partition("\n")[0]
        raise SentiError(f"it is damaged or not an xlsx workbook ({cause})") from error
    tables = [
        title for title, rows in sheets.items() if sum(sum(map(bool, row)) > 1 for row in rows) > 1
    ]
    if len(tables) > 1:
        raise SentiError(f"it has tables on the sheets {', '.join(tables)}; save one by itself")
    title = max(tables or sheets, key=lambda title: sum(map(filled, sheets[title])), default="")
    return places.get(title, ""), sheets.get(title, [])


def workbook_rows(content: bytes) -> Rows:
    table = list(filter(filled, workbook_sheet(content)[1]))
    width = max(map(len, table), default=0)
    return [row + [""] * (width - len(row)) for row in table]


def read_rows(path: Path) -> Rows:
    """The rows of a CSV, TSV or xlsx file that are not blank, with every cell as text."""
    with naming(path):
        if path.suffix.lower() in WORKBOOK:
            return workbook_rows(path.read_bytes())
        return delimited_rows(decoded(path.read_bytes(), "utf-8", "save it as UTF-8 CSV"))[0]
