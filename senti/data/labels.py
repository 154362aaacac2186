"""What the cells of a label column mean: words, 0 and 1, or ratings."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import regex

from senti.errors import SentiError

RATING = regex.compile(
    r"'?(?<value>[+-]?\d{1,20}(?:[.,]\d{1,20})?(?:e\+0+)?)"
    r"(?: ?(?:/|out of|of) ?(?<highest>\d{1,3})(?:\.0)?)?(?: ?(?:stars?|[★*⭐]))?"
)
OPINION = regex.compile(
    r"(?:very |not |non-?|un|dis)?[ _]?"
    r"(?:pos|neg|(?:pos|poz|neg|nég)[ia]ti[vf]\w{0,3}|ne?utr\w{1,3}|mixed"
    r"|recommend(?:ed)?|satisfied|happy)"
)
SIDES = (
    regex.compile(r"neg|negative|bad|(?:not|un|dis)[ _]?(?:recommend(?:ed)?|satisfied|happy)"),
    regex.compile(r"pos|positive|good|recommend(?:ed)?|satisfied|happy"),
)
RARE_SHARE, RARE_ROWS = 0.01, 10  # a label under both is taken for a slip
MOST_CLASSES = 50
NO_LABEL, MIDDLE, STRAY = "no_label", "middle_rating", "stray_label"  # why a row is dropped
MISSING = {"", "na", "n/a", "#n/a", "nan", "null"}


class Meaning(NamedTuple):
    labels: dict[str, str]  # by tidied cell
    dropped: dict[str, str]  # the reason, by tidied cell
    description: str


def tidy(cell: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    return name.rstrip(".").removeprefix("__label__")


def is_opinion(cell: str) -> bool:
    return OPINION.fullmatch(tidy(cell)) is not None


def two_sides(labels: Collection[str]) -> list[str] | None:
    """The negative and the positive label, if there are just those two and their names say so."""
    sides = [[label for label in labels if side.fullmatch(tidy(label))] for side in SIDES]
    return [own[0] for own in sides] if list(map(len, [labels, *sides])) == [2, 1, 1] else None


def is_classes(cells: list[str]) -> bool:
    counts = Counter(map(tidy, cells))
    common = sum(n for name, n in counts.most_common(MOST_CLASSES) if n > 1 and len(name) <= 40)
    too_few_to_repeat = 0 < len(cells) < 20 and all(" " not in name for name in counts)
    return common > 0.9 * len(cells) or too_few_to_repeat


def rating(cell: str) -> tuple[float, float | None] | None:
    """The value of `4`, `4,0`, `4/10`, `4 stars` or `★★★★☆`, and the highest, if it says."""
    if match := RATING.fullmatch(name := tidy(cell)):
        return float(match["value"].replace(",", ".")), float(match["highest"] or 0) or None
    if match := regex.fullmatch("([★⭐]\ufe0f?)++(☆)*+", name):
        lit, unlit = len(match.captures(1)), len(match.captures(2))
        return lit, lit + unlit if unlit else None
    return None


def polarity(value: float, low: float = 1, high: float = 5) -> str:
    """The lowest quarter of a scale is negative and the highest positive. Between is no label."""
    quarter = (high - low) / 4
    return "negative" if value <= low + quarter else "positive" if value >= high - quarter else ""


def parse_scale(scale: str) -> tuple[float, float]:
    match = regex.fullmatch(r"(-?\d+(?:\.\d+)?) ?(?:-|\.\.|to) ?(-?\d+(?:\.\d+)?)", scale.strip())
    if not match or float(match[1]) >= float(match[2]):
        raise SentiError(f"the scale {scale!r} is neither LOW-HIGH, such as 1-10, nor `classes`")
    return float(match[1]), float(match[2])


def evident_scale(counts: Counter[float]) -> tuple[float, float]:
    total = counts.total()

    def only_slips_outside(low: float, high: float) -> bool:
        """A number that another scale would explain is evidence of that scale, however rare."""
        outside = Counter({value: n for value, n in counts.items() if not low <= value <= high})
        near = sum(n for value, n in outside.items() if -2 <= value <= 10)
        return near <= min(RARE_ROWS, RARE_SHARE * total / 2) and outside.total() <= total / 10

    if -1 in counts and counts.keys() <= {-1, 1}:
        return -1, 1
    if only_slips_outside(0, 1) and (0 in counts or len(counts) == 1):
        return 0, 1
    reaches_five = any(4 < value <= 5 for value in counts) or len(counts) == 1
    if reaches_five and only_slips_outside(0, 5) and counts[0] <= total / 4:
        return 1, 5  # where 0 means unrated
    common = ", ".join(f"{value:g} ({n:,} rows)" for value, n in sorted(counts.most_common(12)))
    raise SentiError(
        f"the labels are neither 0 and 1 nor five stars: {common}. Add their range, such as "
        f"--scale {min(counts):g}-{max(counts):g}, or --scale classes if the numbers are names"
    )


def meaning(cells: Counter[str], scale: str | None) -> Meaning:
    """`cells` counts the tidied cells of the column."""
    names = Counter({name: count for name, count in cells.items() if name not in MISSING})
    ratings = {name: found for name in names if (found := rating(name))}
    bare, stated = Counter[float](), Counter[float]()  # values such as 4; the 10 of 4/10
    for name, (value, highest) in ratings.items():
        if highest:
            stated[highest] += names[name]
        else:
            bare[value] += names[name]
    if scale == "classes" or (not scale and bare.total() + stated.total() <= names.total() / 2):
        fewest = min(RARE_ROWS, RARE_SHARE * names.total())
        kept = {n: regex.sub(r"^(\d+)[.,]0$", r"\1", n) for n in names if names[n] >= fewest}
        return Meaning(kept, dict.fromkeys(names.keys() - kept.keys(), STRAY), "names")

    if scale:
        low, high = parse_scale(scale)
    elif stated.total() > bare.total():
        low, high = 1, stated.most_common(1)[0][0]
    else:
        low, high = evident_scale(bare)
    labels, dropped = {}, dict.fromkeys(names, STRAY)
    for name, (value, highest) in ratings.items():
        if highest and highest > 1 and not scale and 0 <= value <= highest:
            labels[name], dropped[name] = polarity(value, 1, highest), MIDDLE
        elif low <= value <= high or (not scale and low == 1 and 0 < value < 1):  # half a star
            labels[name], dropped[name] = polarity(value, low, high), MIDDLE
    quarter = (high - low) / 4
    rule = f"{low:g} to {high:g}: up to {low + quarter:g} is negative, from {high - quarter:g}"
    rule = "0 is negative, 1" if (low, high) == (0, 1) else rule
    return Meaning({name: x for name, x in labels.items() if x}, dropped, f"{rule} positive")
