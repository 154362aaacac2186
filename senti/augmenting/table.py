"""The user's table: the reviews in its rows, the table with new rows below, and its file."""

import io
import json
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import chain, count
from pathlib import Path
from typing import Any

import pandas as pd

from senti.data import reviews as reading
from senti.data.labels import rating, tidy
from senti.data.sentences import Sentence
from senti.data.settings import Reading
from senti.data.spreadsheet import WORKBOOK, Rows, as_text, decoded, filled, naming, workbook_sheet
from senti.data.tables import JSON, Table, gunzipped, json_documents, load, unwrapped
from senti.data.text import plain
from senti.errors import SentiError
from senti.saving import suffix

REAL, GENERATED, REWRITTEN = ORIGINS = "real", "generated", "rewritten"
SEPARATORS = {".csv": ",", ".tsv": "\t"}
FORMATS = (*SEPARATORS, *JSON, ".xlsx", ".parquet")
SHEET_ROWS, SHEET_CELL = 1_000_000, 32_767  # Excel's limits, with room for the new rows
LARGEST_EXACT = 1e15  # a longer number would be rounded by a spreadsheet


def unique(names: Iterable[Any]) -> list[Any]:
    """A name that is taken gets a number: `origin`, `origin_2`."""
    found: dict[Any, None] = {}
    for name in names:
        options = chain([name], (f"{name}_{number}" for number in count(2)))
        found[next(option for option in options if option not in found)] = None
    return list(found)


def typed(cells: pd.Series) -> pd.Series:
    """As numbers, if each would be written back as it was typed. So `007` stays text."""
    cells = cells.where(cells != "", None)
    for kind, dtype in ((int, "Int64"), (float, "Float64")):
        with suppress(ValueError):
            numbers = {cell: kind(cell) for cell in cells.dropna().unique()}
            if all(str(n) == cell and abs(n) < LARGEST_EXACT for cell, n in numbers.items()):
                return cells.map(numbers).astype(dtype)
    return cells


def unpacked(path: Path) -> bytes:
    return gunzipped(path.read_bytes()) if path.suffix.lower() == ".gz" else path.read_bytes()


def workbook_frame(path: Path, rows: Rows) -> pd.DataFrame:
    """`rows`, which end the workbook's table, with its numbers, dates and booleans as such."""
    from openpyxl import load_workbook

    place, texts = workbook_sheet(content := unpacked(path))
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheet = next(sheet for sheet in book.worksheets if sheet._worksheet_path == place)
        sheet.reset_dimensions()
        cells = [
            [text if isinstance(value, str) else value for value, text in zip(*row, strict=True)]
            for row in zip(sheet.values, texts, strict=True)
            if filled(row[1])
        ]
    frame = pd.DataFrame(cells[-len(rows) :], dtype=object)
    return frame.apply(lambda c: c.convert_dtypes() if c.dropna().map(type).nunique() == 1 else c)


def stored_frame(path: Path, encoding: str) -> pd.DataFrame | None:
    """Of a format whose cells have types of their own, such as lists."""
    if not path.is_file() or suffix(path) not in (".parquet", *JSON):
        return None
    content = unpacked(path)
    if suffix(path) == ".parquet":
        return pd.read_parquet(io.BytesIO(content), dtype_backend="numpy_nullable")
    with suppress(SentiError):  # some dumps hold Python's literals
        records = json_documents(decoded(content, encoding), json.JSONDecoder())
        records = unwrapped(records[0]) if len(records) == 1 else records
        if all(isinstance(record, dict) for record in records):
            return pd.DataFrame(records, dtype=object)
    return None


def flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """With the reader's names for nested keys, such as `review.text`, but with values kept."""
    for key, value in record.items():
        name = f"{prefix}{key}"
        yield from flattened(value, f"{name}.") if isinstance(value, dict) else [(name, value)]


def nullable(column: pd.Series) -> pd.Series:
    """So that an empty cell below turns no 5 into 5.0."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, pd.IntervalDtype):
        return column.astype(object)
    return column.convert_dtypes() if column.dtype.kind in "iub" else column


class Sheet:
    """Every row of a file or DataFrame in `frame`, and each labelled review with its row."""

    def __init__(self, source: Path | pd.DataFrame, options: Reading) -> None:
        table = load(source, options.encoding)
        with naming(source):
            table = reading.with_header(table, options)
            found, columns = reading.table_reviews(table, options), reading.columns_of(table)
            if sides := reading.side_columns(columns, options):
                text_columns, label = sides, None
            else:
                text = reading.text_column(columns, options.text_column)
                others = [column for column in columns if column is not text]
                label = reading.label_column(others, options.label_column)
                text_columns = {review.label: text for review in found.labelled}
            needed = [*text_columns.values(), *filter(None, [label])]
            self.frame, places = self.whole(source, table, needed, options.encoding)
            self.check_is_fresh()
        self.text_place = {name: places[column.number] for name, column in text_columns.items()}
        self.label_place = label and places[label.number]
        self.description = (
            f"Text: column {found.text_column!r}. "
            f"Labels: column {found.label_column!r} ({found.label_meaning})."
        )
        self.is_delimited = isinstance(source, Path) and suffix(source) in SEPARATORS

        meanings = dict(zip(found.cells, (review.label for review in found.labelled), strict=True))
        known, spellings = {r[:2] for r in found.labelled}, defaultdict[str, Counter[str]](Counter)
        self.reviews: list[Sentence] = []
        self.first_rows: dict[Sentence, int] = {}
        examples = {}
        for number, row in enumerate(table.rows):
            cell = "".join(row[label.number : label.number + 1]) if label else ""
            for name in [meanings.get(tidy(cell), "")] if label else sides:
                place = text_columns[name].number if name else len(row)
                review = Sentence(plain("".join(row[place : place + 1])), name)
                if review[:2] in known:
                    self.reviews.append(review)
                    self.first_rows.setdefault(review, number)
                    spellings[name][cell] += 1
                    examples[cell] = number
        # For each label, a row that has its most common value.
        self.usual = {name: examples[own.most_common(1)[0][0]] for name, own in spellings.items()}

    @staticmethod
    def whole(
        source: Path | pd.DataFrame, table: Table, needed: list[reading.Column], encoding: str
    ) -> tuple[pd.DataFrame, dict[int, int]]:
        """The rows with all their cells, and the place in them of each needed column."""
        frame, places = source, {column.number: column.number for column in needed}
        if isinstance(source, Path):
            frame, wanted = stored_frame(source, encoding), {column.name for column in needed}
            if frame is not None and not wanted <= set(frame.columns):
                frame = pd.DataFrame([dict(flattened(r)) for r in records(frame)], dtype=object)
            if frame is not None and wanted <= set(frame.columns):
                places = {column.number: frame.columns.get_loc(column.name) for column in needed}
            else:
                frame = None
        if isinstance(frame, pd.DataFrame) and len(frame) == len(table.rows):
            if any(frame.index.names) or frame.index.dtype.kind != "i":
                frame = pd.concat([frame, frame.index.to_frame()], axis=1)
            columns = (nullable(column) for _, column in frame.reset_index(drop=True).items())
            return pd.concat(columns, axis=1), places
        places = {column.number: column.number for column in needed}
        if isinstance(source, Path) and source.is_file() and suffix(source) in WORKBOOK:
            frame = workbook_frame(source, table.rows)
        else:
            frame = pd.DataFrame(table.rows, dtype=object).apply(typed)
        width = max(frame.shape[1], len(table.header or []))
        names = [f"column_{number + 1}" for number in range(width)]
        names[needed[0].number], names[needed[-1].number] = "text", "label"
        names[: len(table.header or [])] = table.header or []
        return frame.reindex(columns=range(width)).set_axis(names, axis=1), places

    def check_is_fresh(self) -> None:
        for name, column in self.frame.items():
            if str(name).startswith("origin") and {REAL} < set(map(str, column)) <= set(ORIGINS):
                raise SentiError(
                    f"it has been augmented already. Give the rows whose {name} is {REAL}"
                )

    def added_names(self) -> list[str]:
        """Of the columns for a row's origin and its source. The user's own names come first."""
        return unique([*self.frame.columns, "origin", "source_row"])[-2:]

    def extended(self, new: Sequence[tuple[Sentence, Sentence | None]]) -> pd.DataFrame:
        """With a row for each new review, which comes with the one that it was rewritten from."""
        new = sorted(new, key=lambda pair: self.first_rows[pair[1]] if pair[1] else len(self.frame))
        columns, below = [column for _, column in self.frame.items()], {}
        for place in set(self.text_place.values()):
            if not isinstance(columns[place].dtype, pd.StringDtype):  # it may refuse a new text
                columns[place] = columns[place].astype(object)
            texts = [r.text if self.text_place[r.label] == place else None for r, _ in new]
            below[place] = pd.Series(texts, dtype=columns[place].dtype)
        if self.label_place is not None:
            usual = [self.usual[review.label] for review, _ in new]
            below[self.label_place] = columns[self.label_place].iloc[usual]
        columns = [
            pd.concat([column, below[place]], ignore_index=True)
            if place in below
            else column.reindex(range(len(column) + len(new)))
            for place, column in enumerate(columns)
        ]
        origins = [REWRITTEN if source else GENERATED for _, source in new]
        sources = [source and self.first_rows[source] for _, source in new]
        columns.append(pd.Series([REAL] * len(self.frame) + origins))
        columns.append(pd.Series([None] * len(self.frame) + sources, dtype="Int64"))
        names = [*self.frame.columns, *self.added_names()]
        return pd.concat(columns, axis=1).set_axis(names, axis=1)

    def check_fits(self, path: Path) -> None:
        """Before the long work, and so by writing the rows that there are."""
        if suffix(path) == ".xlsx":
            longest = self.frame.map(lambda cell: len(str(cell))).max(axis=None)
            if len(self.frame) > SHEET_ROWS or longest > SHEET_CELL:
                raise SentiError("a workbook cannot hold so many rows or so long a cell; use .csv")
        elif suffix(path) not in SEPARATORS:
            self.content(self.frame, path)

    def content(self, frame: pd.DataFrame, path: Path) -> bytes:
        """The file, unpacked, in the format that the suffix of `path` names."""
        kind = suffix(path)
        try:
            if kind in SEPARATORS:
                safe = frame if self.is_delimited else frame.astype(object).map(csv_cell, "ignore")
                safe = safe if self.is_delimited else safe.rename(columns=csv_cell)
                text = safe.to_csv(sep=SEPARATORS[kind], index=False, lineterminator="\r\n")
                content = text.encode(errors="replace")
            elif kind in WORKBOOK:
                content = workbook(frame)
            else:
                frame = frame.set_axis(unique(map(str, frame.columns)), axis=1)
                if kind == ".parquet":
                    content = frame.apply(storable).to_parquet(index=False)
                else:
                    lines = [json.dumps(r, ensure_ascii=False, default=str) for r in records(frame)]
                    text = "[{}]".format(",\n".join(lines)) if kind == ".json" else "\n".join(lines)
                    content = f"{text}\n".encode(errors="replace")
        except (ValueError, TypeError, OverflowError) as error:
            raise SentiError(f"the table cannot be written as {kind}: {error}") from error
        return content


def csv_cell(cell: Any) -> str:
    """What was text in the user's file stays text in a CSV file. `-1` is only a number."""
    return as_text(cell) if isinstance(cell, str) and not rating(cell) else str(cell)


def storable(column: pd.Series) -> pd.Series:
    """As text, if Parquet has no type for it, as for `pd.cut`'s bins or a mix of types."""
    try:
        column.to_frame().to_parquet(index=False)
    except (ValueError, TypeError, OverflowError, NotImplementedError):
        return column.astype(object).map(str, na_action="ignore")
    return column


def fits_a_cell(value: Any) -> bool:
    """Excel knows no time zone, and no day before 1900."""
    if isinstance(value, date | time):
        return not getattr(value, "tzinfo", None) and getattr(value, "year", 1900) >= 1900
    return isinstance(value, int | float | timedelta | None)


def records(frame: pd.DataFrame) -> Iterator[dict[Any, Any]]:
    for record in frame.astype(object).where(frame.notna(), None).to_dict("records"):
        yield {key: v.tolist() if hasattr(v, "tolist") else v for key, v in record.items()}


def workbook(frame: pd.DataFrame) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Any) -> Any:
        if fits_a_cell(value):
            is_day = isinstance(value, datetime) and value.time() == time.min
            return value.date() if is_day else value
        text = re.sub(r"[\0-\x08\x0b-\x1f]", lambda match: f"_x{ord(match[0]):04X}_", str(value))
        written = WriteOnlyCell(sheet, text)
        written.data_type = "s"  # and so never a formula
        return written

    book, content = Workbook(write_only=True), io.BytesIO()
    sheet, numbered = book.create_sheet(), frame.set_axis(range(frame.shape[1]), axis=1)
    for row in chain([frame.columns], map(dict.values, records(numbered))):
        sheet.append(list(map(cell, row)))
    book.save(content)
    return content.getvalue()
