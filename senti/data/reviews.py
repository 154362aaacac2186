"""A user's table: its header, its columns of text and labels, and the reviews in them."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import regex

from senti.data.labels import NO_LABEL, is_classes, is_opinion, meaning, rating, tidy
from senti.data.sentences import Sentence
from senti.data.settings import Reading
from senti.data.spreadsheet import Rows, naming, usual_width
from senti.data.tables import Table, load
from senti.data.text import UNSPACED, plain, split_sentences
from senti.errors import SentiError

if TYPE_CHECKING:
    from pandas import DataFrame

TOP_ROWS = 20  # in which a header is looked for
SAMPLE_ROWS = 2000
WORD = regex.compile(rf"[{UNSPACED}]|\p{{L}}[^\s{UNSPACED}]*+")

# Names of columns. A firm one settles the matter; a loose one is also used for other things.
FIRM_TEXT = {"text", "review", "reviews", "reviewtext", "reviewbody", "body", "sentence", "tweet"}
TEXT = FIRM_TEXT | {"content", "comment", "comments", "feedback"}
BESIDE_TEXT = {"title", "summary", "headline", "name", "reply", "response", "date", "reference"}
FIRM_LABEL = {"label", "sentiment", "polarity", "rating", "stars", "star", "starrating"}
LABEL = FIRM_LABEL | {"overallrating", "score", "overall"}
LOOSE_LABEL = {"class", "target", "emotion", "mood"}
NO_OPINION = {"votes", "vote", "upvotes", "helpful", "helpfulness", "useful", "funny", "likes"}
NO_OPINION |= {"count", "quantity", "qty", "nights", "month", "verified", "id"}
SIDES = {
    "negative": {"negative", "cons", "disliked", "dislikes"},
    "positive": {"positive", "pros", "liked", "likes"},
}
UNFILLED = {"no negative", "no positive"}  # what Booking.com writes for a side left empty


def words(name: str) -> list[str]:
    """`Review Text`, `review_text` and `reviewText` are one name."""
    spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", name[:100])
    return regex.findall(r"[^\W_]+", spaced.casefold())


def word_count(cell: str) -> int:
    return len(WORD.findall(cell[:100]))


class Column(NamedTuple):
    number: int
    name: str
    cells: list[str]  # the filled ones, from rows spread over the table

    def is_called(self, names: set[str]) -> bool:
        return "".join(words(self.name)) in names

    def mentions(self, names: set[str]) -> bool:
        return not names.isdisjoint(words(self.name))

    def is_wordy(self) -> bool:
        some = self.cells[:: len(self.cells) // 200 + 1]
        return sum(map(word_count, some)) >= 2.5 * len(some) > 0

    def is_references(self) -> bool:
        """Human rewrites, as opposed to a booking's reference."""
        return self.mentions({"references"}) or (self.mentions({"reference"}) and self.is_wordy())

    def is_ratings(self) -> bool:
        return sum(rating(cell) is not None for cell in self.cells) > len(self.cells) / 2

    def is_opinions(self) -> bool:
        counts = Counter(self.cells)
        return sum(n for cell, n in counts.items() if is_opinion(cell)) > len(self.cells) * 0.6

    def has_scale(self) -> bool:
        with suppress(SentiError):
            return self.is_ratings() and bool(meaning(Counter(map(tidy, self.cells)), None))
        return False


def columns_of(table: Table) -> list[Column]:
    some, header = table.rows[:: len(table.rows) // SAMPLE_ROWS + 1], table.header or []
    return [
        Column(
            i,
            "".join(header[i : i + 1]).strip() or str(i + 1),
            [row[i] for row in some if len(row) > i and row[i].strip()],
        )
        for i in range(max(usual_width(some), len(header)))
    ]


def named_header(rows: Rows, wanted: list[str]) -> int | None:
    """The top row with the most known names, unless that name is a label further down."""
    usual = TEXT | LABEL | LOOSE_LABEL | {"".join(words(name)) for name in wanted}
    least_filled = min(2, usual_width(rows[:SAMPLE_ROWS]))

    def names(number: int) -> tuple[int, int]:
        row, below = rows[number], rows[number + 1 : number + TOP_ROWS]
        known = [
            cell
            for column, cell in enumerate(row)
            if "".join(words(cell)) in usual
            if not any(other[column : column + 1] == [cell] and other != row for other in below)
        ]
        filled = sum(bool(cell.strip()) for cell in row)
        # A data row may hold a text such as "Review", but a header holds no number.
        likely = filled >= least_filled and (len(known) > 1 or not any(map(rating, row)))
        return len(known) if likely else 0, filled

    best = max(range(min(TOP_ROWS, len(rows))), key=names)
    return best if names(best)[0] else None


def unnamed_start(rows: Rows, column: Column) -> int:
    """The first row whose cell in a column of classes is a number, or comes again."""
    names = [tidy("".join(row[column.number : column.number + 1])) for row in rows[:SAMPLE_ROWS]]
    counts = Counter(names)
    first = next((n for n, x in enumerate(names) if x and (counts[x] > 1 or rating(x))), 0)
    # Above it, a long cell beside a label is a review whose label is rare, and no header.
    while first and names[first - 1] and max(map(word_count, rows[first - 1])) > 4:
        first -= 1
    return first


def with_header(table: Table, options: Reading) -> Table:
    """The table with its header set apart, and without any title above that."""
    rows, header = table.rows, table.header
    if not rows:
        raise SentiError("it is empty")
    wanted = [x for x in (options.text_column, options.label_column) if x and not x.isdigit()]
    if header is None and (place := named_header(rows, wanted)) is not None:
        rows, header = rows[place + 1 :], rows[place]
    elif header is None:  # a header of unknown names shows once the content has told the columns
        regular = [column for column in columns_of(table) if is_classes(column.cells)]
        regular = regular or [column for column in columns_of(table) if column.is_ratings()]
        first = min((unnamed_start(rows, column) for column in regular), default=0)
        header = rows[first - 1] if first and sum(map(bool, rows[first - 1])) > 1 else None
        rows = rows[first:]
    if not rows:
        raise SentiError("there are no rows below the header")
    return Table(rows, header)


def question(problem: str, role: str, columns: Iterable[Column]) -> SentiError:
    lines = [f"{problem}. Add one of:"]
    for column in list(columns)[:30]:
        option = shlex.quote(column.name) if column.name.isprintable() else column.number + 1
        values = ", ".join(repr(cell[:40]) for cell, _ in Counter(column.cells).most_common(3))
        lines.append(f"  --{role} {option}    {values}")
    return SentiError("\n".join(lines))


def the_one(found: list[Column], role: str, columns: list[Column]) -> Column:
    if len(found) == 1:
        return found[0]
    problem = "several columns could hold" if found else "no column plainly holds"
    raise question(f"{problem} the {role}", role, found or columns)


def asked_for(name: str, role: str, columns: list[Column]) -> Column:
    found = [column for column in columns if column.name == name]
    found = found or [column for column in columns if words(column.name) == words(name)]
    found = found or [column for column in columns if str(column.number + 1) == name]
    if not found:
        raise question(f"no column is called {name!r}", role, columns)
    if len(found) > 1:
        found = [column._replace(name=str(column.number + 1)) for column in found]
    return the_one(found, role, columns)


def text_column(columns: list[Column], name: str | None) -> Column:
    if name:
        return asked_for(name, "text", columns)
    wordy = [column for column in columns if column.is_wordy()]
    prose = [column for column in wordy if not is_classes(column.cells)]
    main = [column for column in prose if not column.mentions(BESIDE_TEXT | {"references"})]
    firm = [column for column in main if column.is_called(FIRM_TEXT)]
    # Beside a column that is called `comments`, the review may be in any other long one.
    longest = max((sum(map(len, column.cells)) for column in main), default=0)
    rivals = [c for c in main if c.mentions(TEXT) or sum(map(len, c.cells)) > longest / 2]
    short = [column for column in columns if column.is_called(TEXT) and not column.is_ratings()]
    if not any(column.is_called(FIRM_TEXT) for column in short) or firm:
        return the_one(firm or rivals or short or prose or wordy, "text", columns)
    return the_one([c for c in short if c.is_called(FIRM_TEXT)] + rivals, "text", columns)


def label_column(columns: list[Column], name: str | None) -> Column:
    if name:
        return asked_for(name, "label", columns)
    fitting = [c for c in columns if is_classes(c.cells) or (c.mentions(LABEL) and c.is_ratings())]
    fitting = [column for column in fitting if not column.mentions(NO_OPINION)]
    likely = [column for column in fitting if column.mentions(LABEL) or column.is_opinions()]
    likely = [c for c in likely if len(c.cells) > max(len(other.cells) for other in likely) / 2]
    opinions = [column for column in likely if column.is_opinions()]
    varied = [column for column in fitting if len(set(column.cells)) > 1]
    loose = [column for column in varied if column.is_called(LOOSE_LABEL)]
    firm_scales = [c for c in likely if c.is_called(FIRM_LABEL) and c.has_scale()]
    by_evidence = [
        [column for column in opinions if column.is_called(LABEL)],
        [] if firm_scales else opinions,
        [column for column in likely if column.is_called(LABEL)],
        likely,
        [column for column in loose if column.is_ratings()],
        varied if len(varied) > 1 else loose,
        # A lone column of words could be a topic or a country, if the table has others beside it.
        [c for c in varied if c.is_ratings() or c.name.isdigit() or len(columns) == 1],
        [column for column in columns if column.is_called(LABEL | LOOSE_LABEL)],
    ]
    return the_one(next(filter(None, by_evidence), []), "label", columns)


def side_columns(columns: list[Column], options: Reading) -> dict[str, Column]:
    """By label, where a row has what its writer liked in one column and disliked in another."""
    found = {
        side: [column for column in columns if column.mentions(names) and column.is_wordy()]
        for side, names in SIDES.items()
    }
    sides = {side: own[0] for side, own in found.items() if len(own) == 1}
    if len(sides) < 2 or sides["negative"] == sides["positive"] or options.label_column:
        return {}
    if not options.text_column:
        return {} if any(column.is_called(TEXT) for column in columns) else sides
    if (chosen := text_column(columns, options.text_column)) in sides.values():
        raise SentiError(
            f"the column {chosen.name!r} holds one side of each review, whatever its rating. "
            "Leave out --text to read both sides as negative and positive, or add --label"
        )
    return {}


@dataclass
class Reviews:
    text_column: str
    label_column: str
    label_meaning: str
    labelled: list[Sentence]  # each holds a whole review
    dropped: Counter[str]  # rows, by reason
    cells: list[str]  # each labelled review's label, as the file has it

    @property
    def rows(self) -> int:
        return len(self.labelled) + self.dropped.total()

    def sentences(self) -> Iterator[list[Sentence]]:
        for review in self.labelled:
            yield [Sentence(text, review.label) for text in split_sentences(review.text)]


def aligned_rows(table: Table, width: int, dropped: Counter[str]) -> Iterator[list[str]]:
    for row in table.rows:
        if row == table.header:
            dropped["repeated_header"] += 1
        elif len(row) > width and any(map(str.strip, row[width:])):
            dropped["too_many_cells"] += 1
        else:
            yield row if len(row) >= width else row + [""] * (width - len(row))
    if (misaligned := dropped["too_many_cells"]) > len(table.rows) / 10:
        raise SentiError(
            f"{misaligned:,} rows have more cells than the others. "
            "Put quotation marks around a text that holds the separator"
        )


def table_reviews(table: Table, options: Reading) -> Reviews:
    if len(columns := columns_of(table)) < 2:
        raise SentiError(
            "it has one column, and both text and labels are needed. "
            "For plain lists, give a folder with LABEL.txt for each label"
        )
    dropped = Counter[str]()
    rows = list(aligned_rows(table, len(columns), dropped))
    if sides := side_columns(columns, options):
        cells = ((row[column.number], side) for row in rows for side, column in sides.items())
        rows = [["" if tidy(text) in UNFILLED else text, side] for text, side in cells]
        both = " and ".join(column.name for column in sides.values())
        text, label, references, scale = Column(0, both, []), Column(1, both, []), [], None
    else:
        text, scale = text_column(columns, options.text_column), options.scale
        label = label_column([c for c in columns if c is not text], options.label_column)
        references = [column.number for column in columns if column.is_references()]

    names, counts = dict[str, str](), Counter[str]()
    for cell, count in Counter(row[label.number] for row in rows).items():
        names[cell] = tidy(cell)
        counts[names[cell]] += count
    labels, reasons, description = meaning(counts, scale)
    if not scale and label.mentions({"star", "stars"}) and labels.get("1") == "positive":
        raise SentiError(f"{label.name!r} holds only 0 and 1. Add --scale 0-1 or --scale 1-5")
    reviews = Reviews(text.name, label.name, description, [], dropped, [])
    for row in rows:
        review, name = plain(row[text.number]), names[row[label.number]]
        if not review or name not in labels:
            dropped[reasons.get(name, NO_LABEL) if review else "no_text"] += 1
            continue
        rewrites = [row[i] for i in references if row[i].strip()] if references else None
        reviews.labelled.append(Sentence(review, labels[name], None, rewrites or None))
        reviews.cells.append(name)
    return reviews


def read_reviews(source: "Path | DataFrame", options: Reading) -> Reviews:
    """The labelled reviews, with every other row counted under its reason."""
    table = load(source, options.encoding)
    with naming(source):
        return table_reviews(with_header(table, options), options)
