"""Any kind of review file as rows of text cells. A header, if there is one, is a row."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from senti.data.spreadsheet import MAX_BYTES, Rows, lines, read_rows, read_text
from senti.errors import SentiError

ADVICE = "name the file's encoding with --encoding, such as --encoding cp1252"
VALUE = re.compile(r"\S")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


def text_files(folder: Path) -> list[Path]:
    """The .txt files in `folder` and below it, without hidden ones."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() == ".txt" and path.is_file()
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def folder_rows(folder: Path, encoding: str) -> Iterator[list[str]]:
    """LABEL.txt holds a review a line, and LABEL/ holds a review a file."""
    yield ["text", "label"]
    files = text_files(folder)
    for path in files:
        text = read_text(path, encoding, ADVICE)
        if path.parent != folder:
            yield [text, path.relative_to(folder).parts[0]]
        elif path.stem.lower() not in ("readme", "license", "licence"):
            yield from ([line, path.stem] for line in lines(text) if line.strip())


def json_records(path: Path, text: str) -> list[Any]:
    """One document or one a line: either is found under the suffix .json."""
    decoder, records = json.JSONDecoder(parse_float=str, parse_int=str), []
    position = 0
    while start := VALUE.search(text, position):
        try:
            record, position = decoder.raw_decode(text, start.start())
        except (json.JSONDecodeError, RecursionError) as error:
            raise SentiError(f"{path} is not valid JSON: {error}") from error
        records.append(record)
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


def flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        yield from (
            flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


def cell(value: Any) -> str:
    """JSON can spell half a character, which no file can hold."""
    text = "" if value is None or value != value or isinstance(value, list | dict) else str(value)
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def json_rows(path: Path, encoding: str) -> Rows:
    records = json_records(path, read_text(path, encoding, ADVICE))
    if all(isinstance(record, list) for record in records):
        return [list(map(cell, record)) for record in records]
    objects = [dict(flat(record)) if isinstance(record, dict) else {} for record in records]
    names = list(dict.fromkeys(name for record in objects for name in record))
    return [names, *([cell(record.get(name)) for name in names] for record in objects)]


def frame_rows(frame: Any) -> Rows:
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [list(map(cell, row)) for row in [frame.columns, *values]]


def file_rows(path: Path, encoding: str) -> Rows:
    if not path.exists():
        raise SentiError(f"there is no file at {path}")
    size = sum(file.stat().st_size for file in (text_files(path) if path.is_dir() else [path]))
    if size > MAX_BYTES:
        raise SentiError(f"{path} is over the limit of 1 GB; a sample of its rows is enough")
    if path.is_dir():
        return list(folder_rows(path, encoding))
    if path.suffix.lower() in JSON_SUFFIXES:
        return json_rows(path, encoding)
    return read_rows(path, encoding, ADVICE)
