"""Reading a returned sheet, and checking it against the key."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

import regex

from senti.data.spreadsheet import read_rows
from senti.errors import SentiError
from senti.ratings.rounds import Key

Ratings = dict[tuple[str, str], float]  # by item and criterion


def letters(text: str) -> str:
    """What no spreadsheet changes in a text."""
    return regex.sub(r"\P{L}", "", unicodedata.normalize("NFC", text.casefold()))


def number(cell: str) -> float | None:
    """The value of `4`, `4.0`, `4,0` or `4E+00`."""
    match = regex.fullmatch(r"'?([+-]?\d+(?:[.,]\d+)?(?:[eE]\+\d+)?)", cell)
    return float(match[1].replace(",", ".")) if match else None


def named_rows(path: Path, needed: list[str]) -> Iterator[dict[str, str]]:
    rows = iter(read_rows(path))
    for row in rows:
        header = [cell.strip().casefold() for cell in row]
        if set(needed) <= set(header):
            yield from (dict(zip(header, map(str.strip, row), strict=False)) for row in rows)
            return
    raise SentiError(f"{path} has no header with the columns {', '.join(needed)}")


def read_sheet(path: Path, key: Key) -> Ratings:
    ratings: Ratings = {}
    for row in named_rows(path, ["id", "text", *key.criteria]):
        name = row.get("id", "").casefold()
        given = {criterion: row[criterion] for criterion in key.criteria if row.get(criterion)}
        if not given or name == "id":
            continue
        if name not in key.items:
            raise SentiError(f"{path}: the id {name!r} is not in this round")
        if letters(row.get("text", "")) != letters(key.items[name].text):
            raise SentiError(f"{path}: the text beside {name} is not the one that was sent out")
        for criterion, cell in given.items():
            value = number(cell)
            if value is None or not 1 <= value <= key.highest:
                raise SentiError(
                    f"{path}: {name} has {criterion} {cell!r}; give 1 to {key.highest}"
                )
            if ratings.setdefault((name, criterion), value) != value:
                raise SentiError(f"{path}: {name} is rated twice")
    if not ratings:
        raise SentiError(f"{path} holds no rating")
    return ratings
