"""From a file to labelled reviews, with every other row counted under its reason."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from senti.data.reviews.columns import Columns, find_columns
from senti.data.reviews.files import file_rows
from senti.data.reviews.labels import NO_LABEL, meaning, tidy
from senti.data.sentences import Sentence
from senti.data.settings import Reading
from senti.data.spreadsheet import Rows
from senti.data.text import split_sentences
from senti.errors import SentiError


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


def read_reviews(path: Path, options: Reading) -> Reviews:
    if not (rows := file_rows(path, options.encoding)):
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
