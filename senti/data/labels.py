"""What the cells of a label column mean: words, 0 and 1, or stars."""

import unicodedata
from collections import Counter
from typing import NamedTuple

import regex

from senti.errors import SentiError

STARS = regex.compile(
    r"'?(?<value>[+-]?\d+(?:[.,]\d+)?(?:e\+0+)?)"
    r"(?: ?(?:/|out of|of) ?\d+(?:\.0)?)?(?: ?(?:stars?|[★*⭐]))?"
)
STRAY_SHARE = 0.1  # of a column of numbers
RARE_SHARE, RARE_ROWS = 0.01, 10  # a word label under both is taken for a slip
NO_LABEL, MIDDLE, STRAY = "no_label", "middle_rating", "stray_label"  # why a row is dropped
MISSING = {"", "na", "n/a", "#n/a", "nan", "null"}


class Meaning(NamedTuple):
    labels: dict[str, str]  # by tidied cell
    dropped: dict[str, str]  # the reason, by tidied cell
    description: str


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).rstrip(".")


def stars(cell: str) -> float | None:
    """The value of `4`, `4,0`, `4/5`, `4 stars` or `★★★★☆`."""
    if match := STARS.fullmatch(name := tidy(cell)):
        return float(match["value"].replace(",", "."))
    return len(match.captures(1)) if (match := regex.fullmatch("([★⭐]\ufe0f?)+☆*", name)) else None


def parse_scale(scale: str) -> tuple[float, float]:
    match = regex.fullmatch(r"(-?\d+(?:\.\d+)?) ?(?:-|\.\.|to) ?(-?\d+(?:\.\d+)?)", scale.strip())
    if not match or float(match[1]) >= float(match[2]):
        raise SentiError(f"the scale {scale!r} is neither LOW-HIGH, such as 1-10, nor `classes`")
    return float(match[1]), float(match[2])


def usual_scale(counts: Counter[float]) -> tuple[float, float]:
    def holds(values: set[float]) -> bool:
        strays = sum(count for value, count in counts.items() if value not in values)
        return strays <= max(STRAY_SHARE * counts.total(), counts.total() > 5)

    within = {value for value in counts if 1 <= value <= 5}
    if counts.keys() <= {-1, 1} and -1 in counts:
        return -1, 1
    # A rare third class must not pass for strays.
    if (
        0 in counts
        and holds({0, 1})
        and counts[2] + counts[-1] <= max(1, RARE_SHARE * counts.total())
    ):
        return 0, 1
    longer = sum(5 < value <= 10 for value in counts) > 2
    from_zero = 0 in counts and 5 not in counts
    if holds(within) and max(within, default=0) >= 4 and not longer and not from_zero:
        return 1, 5
    if len(counts) == 1:
        return (0, 1) if counts.keys() <= {0, 1} else (1, 5)
    raise SentiError(
        f"the labels are numbers from {min(counts):g} to {max(counts):g}, which is neither 0 and 1 "
        "nor five stars. Give their range, such as --scale 1-10, or --scale classes for names"
    )


def polarity(value: float, low: float = 1, high: float = 5) -> str:
    """The lowest quarter of a scale is negative and the highest positive. Between is no label."""
    quarter = (high - low) / 4
    return "negative" if value <= low + quarter else "positive" if value >= high - quarter else ""


def rated(values: dict[str, float | None], low: float, high: float) -> Meaning:
    quarter, labels, dropped = (high - low) / 4, {}, {}
    for name, value in values.items():
        if value is None or not low <= value <= high:
            dropped[name] = STRAY
        elif label := polarity(value, low, high):
            labels[name] = label
        else:
            dropped[name] = MIDDLE
    if (low, high) == (0, 1):
        return Meaning(labels, dropped, "0 is negative, 1 positive")
    rule = f"up to {low + quarter:g} is negative, from {high - quarter:g} positive"
    return Meaning(labels, dropped, f"{low:g} to {high:g}: {rule}")


def meaning(cells: Counter[str], scale: str | None) -> Meaning:
    """`cells` counts the tidied cells of the column."""
    values = {name: stars(name) for name in cells if name not in MISSING}
    numbers, total = Counter[float](), sum(cells[name] for name in values)
    for name, value in values.items():
        if value is not None:
            numbers[value] += cells[name]
    if scale != "classes" and (scale or numbers.total() > total / 2):
        return rated(values, *(parse_scale(scale) if scale else usual_scale(numbers)))
    rare = {name: STRAY for name in values if cells[name] < min(RARE_ROWS, RARE_SHARE * total)}
    names = {name: name if value is None else f"{value:g}" for name, value in values.items()}
    return Meaning({name: names[name] for name in values if name not in rare}, rare, "names")
