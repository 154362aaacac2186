"""From a file to labelled reviews, with every other row counted under its reason."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import regex

from senti.data.labels import NO_LABEL, meaning, stars, tidy
from senti.data.sentences import Sentence
from senti.data.settings import Reading
from senti.data.spreadsheet import Rows
from senti.data.tables import file_rows, frame_rows
from senti.data.text import split_sentences
from senti.errors import SentiError

if TYPE_CHECKING:
    from pandas import DataFrame

TOP_ROWS = 20  # in which a header is looked for
SAMPLE_ROWS = 2000
MAX_CLASSES = 50


def words(name: str) -> list[str]:
    """`Review Text`, `review_text` and `reviewText` are one name."""
    spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", name[:100])
    return regex.findall(r"[^\W_]+", spaced.casefold())


def is_prose(cells: list[str]) -> bool:
    lengths = [len(words(cell)) for cell in cells]
    return sum(lengths) >= 2.5 * len(cells) > 0 and not is_classes(cells)


def is_classes(cells: list[str]) -> bool:
    counts = Counter(map(tidy, cells))
    common = sum(
        count for name, count in counts.most_common(MAX_CLASSES) if count > 1 and len(name) <= 40
    )
    too_few_to_repeat = 0 < len(cells) < 20 and all(" " not in name for name in counts)
    return common > 0.9 * len(cells) or too_few_to_repeat


class Role(NamedTuple):
    name: str
    usual: set[str]
    fits: Callable[[list[str]], bool]  # whether a column's cells could play it

    def is_named(self, cell: str) -> bool:
        return "".join(words(cell)) in self.usual


TEXT_NAMES = (
    "text review reviews reviewtext reviewbody body content sentence comment comments tweet"
)
LABEL_NAMES = "label sentiment polarity class target rating stars star starrating score overall"
TEXT = Role("text", set(TEXT_NAMES.split()), is_prose)
LABEL = Role("label", set(LABEL_NAMES.split()), is_classes)


class Columns(NamedTuple):
    header: list[str] | None
    first_row: int
    text: int
    label: int

    def name(self, column: int) -> str:
        return column_name(self.header, column)


def column_name(header: list[str] | None, column: int) -> str:
    return (header and column < len(header) and header[column].strip()) or str(column + 1)


def named_header(rows: Rows, wanted: list[str]) -> int | None:
    """The top row with the most known names, unless that name is a label further down."""

    def names(number: int) -> tuple[int, int]:
        row, below = rows[number], rows[number + 1 : number + TOP_ROWS]
        known = [
            cell
            for column, cell in enumerate(row)
            if TEXT.is_named(cell) or LABEL.is_named(cell) or words(cell) in map(words, wanted)
            if not any(other[column : column + 1] == [cell] and other != row for other in below)
        ]
        filled = sum(bool(cell.strip()) for cell in row)
        # A data row may hold a text such as "Review", but a header holds no number.
        likely = filled > 1 and (len(known) > 1 or all(stars(cell) is None for cell in row))
        return len(known) * likely, filled

    best = max(range(min(TOP_ROWS, len(rows))), key=names)
    return best if names(best)[0] else None


def sample(rows: Rows) -> list[list[str]]:
    """The filled cells of each column, in rows spread over the file."""
    some = rows[:: len(rows) // SAMPLE_ROWS + 1]
    width = Counter(map(len, some)).most_common(1)[0][0]
    return [[row[i] for row in some if len(row) > i and row[i].strip()] for i in range(width)]


def choose(
    role: Role,
    wanted: str | None,
    header: list[str] | None,
    cells: list[list[str]],
    taken: int = -1,
) -> int:
    names = {
        i: column_name(header, i) for i in range(max(len(cells), len(header or []))) if i != taken
    }
    fitting = [i for i in names if i < len(cells) and role.fits(cells[i])]
    if wanted is None:
        usual = [i for i in names if role.is_named(names[i])]
        partly = [i for i in fitting if role.usual.intersection(words(names[i]))]
        varied = [i for i in fitting if len(set(cells[i])) > 1]
        found = [i for i in usual if i in fitting] or partly or varied or usual or fitting
    else:
        found = [i for i in names if words(names[i]) == words(wanted)]
        found = found or [i for i in names if str(i + 1) == wanted]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(repr(names[i][:40]) for i in found or names)
    if found:
        problem = f"several columns could hold the {role.name}: {listed}"
    else:
        lacking = f"is called {wanted!r}" if wanted else f"looks like the {role.name}"
        problem = f"no column {lacking}; the columns are {listed}"
    raise SentiError(f"{problem}. Choose one by name or number with --{role.name}")


def unnamed_start(rows: Rows, column: int) -> int:
    """The first row whose cell in a column of classes is a number, or comes again."""
    names = [tidy(row[column]) if len(row) > column else "" for row in rows]
    counts = Counter(names)
    data = (
        n for n, name in enumerate(names) if name and (counts[name] > 1 or stars(name) is not None)
    )
    first = next(data, 0)
    # Above it, a long cell beside a label is a review whose label is rare, and no header.
    while first and names[first - 1] and max(len(words(cell)) for cell in rows[first - 1]) > 4:
        first -= 1
    return first


def find_columns(rows: Rows, text: str | None, label: str | None) -> Columns:
    place = named_header(rows, [name for name in (text, label) if name and not name.isdigit()])
    header, first = (None, 0) if place is None else (rows[place], place + 1)
    if first == len(rows):
        raise SentiError("there are no rows below the header")
    cells = sample(rows[first:])
    if max(len(cells), len(header or [])) < 2:
        raise SentiError(
            "it has one column, and both text and labels are needed. "
            "For plain lists, give a folder with LABEL.txt for each label"
        )
    if place is None:  # a header of unknown names shows once the content has told the columns
        first = min(
            (unnamed_start(rows, i) for i, own in enumerate(cells) if is_classes(own)), default=0
        )
        header = rows[first - 1] if first and sum(map(bool, rows[first - 1])) > 1 else None
        cells = sample(rows[first:])
    text_column = choose(TEXT, text, header, cells)
    return Columns(header, first, text_column, choose(LABEL, label, header, cells, text_column))


@dataclass
class Reviews:
    text_column: str
    label_column: str
    label_meaning: str
    labelled: list[Sentence]  # each holds a whole review
    dropped: Counter[str]  # rows, by reason

    @property
    def rows(self) -> int:
        return len(self.labelled) + self.dropped.total()

    def sentences(self) -> Iterator[list[Sentence]]:
        for review in self.labelled:
            yield [Sentence(text, review.label) for text in split_sentences(review.text)]


def pairs(rows: Rows, columns: Columns, dropped: Counter[str]) -> Iterator[tuple[str, str]]:
    """Text and label of each row whose cells stand where they should."""
    width = len(columns.header) if columns.header else Counter(map(len, rows)).most_common(1)[0][0]
    for row in rows:
        if row == columns.header:
            dropped["repeated_header"] += 1
        elif any(map(str.strip, row[width:])):
            dropped["too_many_cells"] += 1
        else:
            text, label = (row[i] if i < len(row) else "" for i in (columns.text, columns.label))
            yield unicodedata.normalize("NFC", text.strip()), tidy(label)


def read_reviews(source: "Path | DataFrame", options: Reading) -> Reviews:
    path = source if isinstance(source, Path) else "the DataFrame"
    rows = file_rows(source, options.encoding) if isinstance(source, Path) else frame_rows(source)
    if not rows:
        raise SentiError(f"{path} is empty")
    dropped: Counter[str] = Counter()
    try:
        columns = find_columns(rows, options.text_column, options.label_column)
        cells = list(pairs(rows[columns.first_row :], columns, dropped))
        labels, reasons, description = meaning(Counter(label for _, label in cells), options.scale)
    except SentiError as error:
        raise SentiError(f"{path}: {error}") from error
    if (misaligned := dropped["too_many_cells"]) > len(cells) / 10:
        raise SentiError(
            f"{path}: {misaligned:,} rows have more cells than the others. "
            "Put quotation marks around a text that holds the separator"
        )
    labelled = [Sentence(text, labels[label]) for text, label in cells if text and label in labels]
    dropped.update(
        reasons.get(label, NO_LABEL) if text else "no_text"
        for text, label in cells
        if not text or label not in labels
    )
    return Reviews(
        columns.name(columns.text), columns.name(columns.label), description, labelled, dropped
    )
