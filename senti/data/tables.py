"""Any file, folder or DataFrame of reviews as rows of text cells."""

import ast
import gzip
import io
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, NamedTuple
from zipfile import ZipFile

from senti.data.labels import is_classes, is_opinion
from senti.data.spreadsheet import (
    SAMPLE_ROWS,
    WORKBOOK,
    Rows,
    check_size,
    decoded,
    delimited_rows,
    naming,
    split_lines,
    usual_width,
    workbook_rows,
)
from senti.errors import SentiError

if TYPE_CHECKING:
    from pandas import DataFrame

JSON = (".json", ".jsonl", ".ndjson")
TABLES = (".csv", ".tsv", ".parquet", ".gz", *JSON, *WORKBOOK)
LISTS = (".txt", ".pos", ".neg", ".positive", ".negative", ".0", ".1")
VALUE = re.compile(r"\S")
SPLIT = re.compile(r"(?<![^\W_])(train(ing)?|test(ing)?|dev|val|valid(ation)?|unsup)(?![^\W_])")
NUMBERED = re.compile(r"(?!.*(star|label|class|rating)).+\d")  # as in part1.txt
MOST_COLUMNS = 1000


class Table(NamedTuple):
    rows: Rows
    header: list[str] | None = None  # without one here, it may be among the rows


def literals(text: str) -> Iterator[Any]:
    """A Python literal on each line, as in McAuley's dumps. It is read, never run."""
    for number, line in enumerate(map(str.strip, split_lines(text)), 1):
        try:
            if line:
                yield ast.literal_eval(line)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
            raise SentiError(f"line {number} is not a Python dict, as the first line is") from error


def json_documents(text: str, decoder: json.JSONDecoder) -> list[Any]:
    records = []
    position = 0
    while start := VALUE.search(text, position):
        try:
            record, position = decoder.raw_decode(text, start.start())
        except (json.JSONDecodeError, RecursionError) as error:
            raise SentiError(f"it is not valid JSON: {error}") from error
        records.append(record)
    return records


def json_records(text: str) -> list[Any]:
    """One document or one a line: either is found under the suffix .json."""
    records = json_documents(text, json.JSONDecoder(parse_float=str, parse_int=str))
    return unwrapped(records[0]) if len(records) == 1 else records


def unwrapped(document: Any) -> list[Any]:
    """The records of a list, of an object around a list, or of an object of columns."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = {key: value for key, value in document.items() if value and isinstance(value, list)}
    tables = [value for value in lists.values() if isinstance(value[0], dict | list)]
    if len(tables) == 1:
        return [*([lists["columns"]] if "columns" in lists else []), *tables[0]]
    if all(isinstance(column, dict) for column in document.values()):
        first: dict[str, Any] = next(iter(document.values()), {})
        if len(document) > len(first):
            return list(document.values())
        return [{key: column.get(row) for key, column in document.items()} for row in first]
    if len(lists) == len(document) and len(set(map(len, lists.values()))) == 1:
        return [list(lists), *map(list, zip(*lists.values(), strict=True))]
    return [document]


def cell(value: Any) -> str:
    """JSON can spell half a character, which no file can hold."""
    text = "" if value is None or value != value or isinstance(value, list | dict) else str(value)
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def flat(record: dict[Any, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if key == "references" and isinstance(value, list):
            value = dict(enumerate(value, 1))
        name = prefix + cell(key)
        yield from flat(value, f"{name}.") if isinstance(value, dict) else [(name, cell(value))]


def record_table(records: list[Any]) -> Table:
    if all(isinstance(record, list) for record in records):
        return Table([list(map(cell, record)) for record in records])
    objects = [dict(flat(record)) if isinstance(record, dict) else {} for record in records]
    names = list(dict.fromkeys(name for record in objects for name in record))
    if len(names) > MOST_COLUMNS:
        raise SentiError(f"it has {len(names):,} different keys, and the limit is {MOST_COLUMNS:,}")
    return Table([[record.get(name, "") for name in names] for record in objects], names)


def parquet_columns(content: bytes) -> Any:
    """As an Arrow table."""
    import pyarrow
    from pyarrow import ArrowException, BufferReader, parquet

    batches, size = [], 0
    try:
        file = parquet.ParquetFile(BufferReader(content))
        for batch in file.iter_batches(1024):
            check_size(size := size + batch.nbytes)
            batches.append(batch)
        return pyarrow.Table.from_batches(batches, file.schema_arrow)
    except (ArrowException, ValueError) as error:
        raise SentiError(f"it is damaged or not a Parquet file ({error})") from error


def frame_table(frame: "DataFrame") -> Table:
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    header = None if frame.columns.dtype.kind == "i" else list(map(cell, frame.columns))
    return Table(
        [[cell(v.tolist() if hasattr(v, "flat") else v) for v in r] for r in values], header
    )


def gunzipped(content: bytes) -> bytes:
    with gzip.open(io.BytesIO(content)) as stream:  # measured first, so that a refusal is cheap
        while stream.read(2**24):
            check_size(stream.tell())
    return gzip.decompress(content)


def file_table(name: PurePath, content: bytes, encoding: str) -> Table:
    suffix = name.suffix.lower()
    if suffix == ".gz":
        name, content = PurePath(name.stem), gunzipped(content)
        suffix = name.suffix.lower()
    if suffix == ".zip":
        archive = ZipFile(io.BytesIO(content))
        members = [member for member in archive.infolist() if is_data(PurePath(member.filename))]
        check_size(sum(member.file_size for member in members))
        return folder_table({PurePath(m.filename): archive.read(m) for m in members}, encoding)
    if suffix in (".xls", ".ods", ".numbers", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z"):
        raise SentiError(f"senti does not read {suffix} files; unpack it, or save it as CSV")
    if suffix == ".parquet":
        return record_table(parquet_columns(content).to_pylist())
    if suffix in WORKBOOK:
        return Table(workbook_rows(content))
    text = decoded(content, encoding)
    if re.match(r"\s*\{'", text):
        return record_table(list(literals(text)))
    if suffix in JSON or re.match(r'\s*\{"', text):
        return record_table(json_records(text))
    return Table(delimited_rows(text)[0])


def is_data(name: PurePath) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
    about = name.stem.lower() in ("readme", "license", "licence")
    return name.suffix.lower() in LISTS + TABLES and not hidden and not about


def text_files(folder: Path) -> list[Path]:
    """The files in `folder` and below it that may hold reviews."""
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if is_data(path.relative_to(folder)) and path.is_file()]


def unsplit(name: str) -> str:
    """A file's or folder's name without a word such as `train`, which is no label."""
    return SPLIT.sub("", name.lower()).strip("._- ")


def paired_rows(lists: Mapping[PurePath, list[str]]) -> Rows:
    """Where files such as val_labels.txt go line for line with others, such as val_text.txt."""
    rows: Rows = []
    for name in (
        name for name in lists if "label" in name.name.lower() and is_classes(lists[name])
    ):
        partners = [
            lines
            for other, lines in lists.items()
            if other != name and len(lines) == len(lists[name]) and other.parent == name.parent
            if SPLIT.findall(other.name) == SPLIT.findall(name.name)
        ]
        if len(partners) != 1:
            raise SentiError(f"{name} holds labels, but no one file has a text for each line")
        rows += map(list, zip(partners[0], lists[name], strict=True))
    return rows


def named_rows(texts: Mapping[PurePath, str]) -> Rows:
    """LABEL.txt and NAME.LABEL hold a review a line, and LABEL/ holds a review a file."""
    rows = []
    folders = {name: [f for f in map(unsplit, name.parent.parts) if f] for name in texts}
    around = set.intersection(*map(set, folders.values()))
    in_folders = any(set(own) - around for own in folders.values())
    for name, text in texts.items():
        own = [folder for folder in folders[name] if folder not in around]
        opinions = list(filter(is_opinion, own))
        stem = unsplit(name.stem) if name.suffix.lower() == ".txt" else name.suffix[1:]
        if "unsup" in name.parts or (in_folders and name.name.startswith("urls_")):
            continue  # IMDb's unlabelled reviews, and its lists of addresses
        if own and not opinions and len(own) > 1 and not is_opinion(stem):
            raise SentiError(f"which folder of {name} is its label? Give the folder above that one")
        if opinions or (own and name.suffix.lower() == ".txt" and not is_opinion(stem)):
            rows.append([text, (opinions or own)[0]])
        elif not stem or NUMBERED.fullmatch(stem):
            raise SentiError(f"{name} names no label. Call a list of reviews LABEL.txt")
        else:
            rows += ([line.strip(), stem] for line in split_lines(text) if line.strip())
    return rows


def is_table(text: str) -> bool:
    """Whether nearly every line of a text file has a label of its own."""
    rows = delimited_rows(text)[0][:SAMPLE_ROWS]
    width = usual_width(rows)
    regular = [row for row in rows if len(row) == width > 1]
    columns = map(list, zip(*regular, strict=True))
    return len(regular) > max(0.9 * len(rows), 20) and any(map(is_classes, columns))


def folder_table(files: Mapping[PurePath, bytes], encoding: str) -> Table:
    """Plain lists that are labelled by their names or by another list; or else tables, joined."""
    texts, tables = {}, {}
    for name in sorted(name for name in files if name.suffix.lower() in LISTS):
        with naming(name):
            texts[name] = decoded(files[name], encoding)
    lists = {name: list(map(str.strip, split_lines(text.rstrip()))) for name, text in texts.items()}
    if len(texts) > 1 and not all(map(is_table, texts.values())):
        return Table(paired_rows(lists) or named_rows(texts), ["text", "label"])
    for name in sorted(files.keys() - texts.keys()) or texts:
        with naming(name):
            tables[name] = file_table(name, files[name], encoding)
    if not tables:
        raise SentiError("it holds no table, and no LABEL.txt or LABEL/*.txt")
    first, *others = tables.values()
    rows = list(first.rows)
    for table in others:
        repeats_header = not first.header and table.rows[:1] == first.rows[:1]
        alike = table.header == first.header and usual_width(table.rows) == usual_width(first.rows)
        if not alike or not (first.header or repeats_header or tables.keys() == texts.keys()):
            raise SentiError(f"its tables differ: {', '.join(map(str, tables))}. Give one of them")
        rows += table.rows[1:] if repeats_header else table.rows
    return first._replace(rows=rows)


def load(source: "Path | DataFrame", encoding: str = "utf-8") -> Table:
    with naming(source):
        if not isinstance(source, Path):
            return frame_table(source)
        paths = text_files(source) if source.is_dir() else [source]
        check_size(sum(path.stat().st_size for path in paths))
        if source.is_dir():
            return folder_table({p.relative_to(source): p.read_bytes() for p in paths}, encoding)
        return file_table(source, source.read_bytes(), encoding)
