"""What a reviser learns from: texts with their opinion, and for many of them a rewrite."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from senti.data.sentences import NEGATIVE, OPPOSITE, SIDES
from senti.data.spreadsheet import read_rows
from senti.data.text import split_sentences

OPINIONS = (*SIDES, "mixed", "neutral", "wrong")  # wrong: ungrammatical, or making no sense
WRITTEN = Path(__file__).with_name("written")
GROUP = re.compile(r"\{([^{}]*)\}")
LONGEST_FILM_SENTENCE = 22  # words
SLIPS: list[tuple[Callable[[str], str], float]] = [
    (str.lower, 0.25),
    (lambda text: text.replace(",", ""), 0.1),
    (lambda text: text.replace("n't", "nt"), 0.05),
    (lambda text: text.replace(" the ", " ", 1), 0.05),
    (lambda text: text.removesuffix("."), 0.1),
    (lambda text: re.sub(r"(?<=\w)$", ".", text), 0.3),
    (lambda text: re.sub(r"\.$", "!", text), 0.05),
]


class Lesson(NamedTuple):
    text: str
    opinion: str
    to: str | None = None
    rewrite: str = ""


class Judged(NamedTuple):
    """An earlier reviser's attempt, and the opinion that a language model found in it."""

    opinion: str
    to: str
    source: str
    rewrite: str


def written_lines(pattern: str = "*.txt") -> list[str]:
    files = sorted(WRITTEN.glob(pattern))
    return [line for file in files for line in file.read_text("utf-8").splitlines()]


def judged(name: str) -> list[Judged]:
    lines = (WRITTEN / f"{name}.tsv").read_text("utf-8").splitlines()
    return [Judged(*line.split("\t")) for line in lines[1:]]


def both_ways(text: str, opinion: str, rewrite: str) -> list[Lesson]:
    other = OPPOSITE[opinion]
    return [Lesson(text, opinion, other, rewrite), Lesson(rewrite, other, opinion, text)]


def groups(line: str) -> list[list[str]]:
    return [group.split("|") for group in GROUP.findall(line)]


def filled(line: str, choices: Iterable[str]) -> str:
    """`line` with each {negative|positive} group replaced by the next of `choices`."""
    remaining = iter(choices)
    return " ".join(GROUP.sub(lambda _: next(remaining), line).split())


def written_lessons(lines: Sequence[str], rng: random.Random) -> Iterator[Lesson]:
    """A line without a group states a fact. A group's third side belongs to a mixed text."""
    stock = [group for line in lines for group in groups(line)]
    for line in lines:
        if not (own := groups(line)):
            yield Lesson(line, "neutral")
            continue
        sides = [filled(line, (group[side] for group in own)) for side in (0, 1)]
        yield from both_ways(sides[0], NEGATIVE, sides[1])
        side = rng.randrange(2)
        if any(len(group) == 3 for group in own):
            mixed = filled(line, (group[-1] for group in own))
            yield Lesson(mixed, "mixed", SIDES[side], sides[side])
        elif len(own) > 1 and rng.random() < 0.6:
            left = rng.randrange(len(own))  # the slip to catch: all opinions turned but one
            chosen = (group[1 - side if i == left else side] for i, group in enumerate(own))
            yield Lesson(filled(line, chosen), "mixed")
        framed = len(GROUP.sub("", line).split()) > 3  # else almost any opinion would fit
        if framed and rng.random() < 0.5 and (text := spoilt(line, side, stock, rng)) not in sides:
            yield Lesson(text, "wrong")


def spoilt(line: str, side: int, stock: Sequence[list[str]], rng: random.Random) -> str:
    """One side of `line` with an opinion from elsewhere, or spliced from both of its own sides."""
    own = groups(line)
    chosen, place = [group[side] for group in own], rng.randrange(len(own))
    words, others = chosen[place].split(), own[place][1 - side].split()
    if len(words) > 2 and rng.random() < 0.5:
        cut = rng.randrange(1, len(words) - 1)
        chosen[place] = " ".join(
            rng.choice([words[:cut] + others[-2:], words[:cut] + words[cut + 1 :]])
        )
    else:
        chosen[place] = rng.choice(stock)[side]
    return filled(line, chosen)


def four_grams(text: str) -> set[tuple[str, ...]]:
    words = text.split()
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


def film_lessons(originals: Path, revisions: Path) -> Iterator[Lesson]:
    """Kaushik et al.'s reviews, each beside the revision that shares the most 4-grams with it."""
    reviews, revised = read_rows(originals)[1:], read_rows(revisions)[1:]
    holders = defaultdict(list)
    for row, (_, text) in enumerate(revised):
        for gram in four_grams(text):
            holders[gram].append(row)
    for label, text in reviews:
        grams = four_grams(text)
        shared = Counter(row for gram in grams for row in holders[gram])
        for row, count in shared.most_common(1):
            before, after = split_sentences(text), split_sentences(revised[row][1])
            if count > len(grams) / 4 and len(before) == len(after) and label != revised[row][0]:
                yield from aligned(before, after, label.lower())


def aligned(before: Sequence[str], after: Sequence[str], opinion: str) -> Iterator[Lesson]:
    """Short sentences with a real but modest edit. What an editor left alone counts as neutral."""
    for old, new in zip(before, after, strict=True):
        words, new_words = (re.findall(r"\w+", text.lower()) for text in (old, new))
        if 1 < len(words) <= LONGEST_FILM_SENTENCE:
            if old == new:
                yield Lesson(old, "neutral")
            elif 0.5 <= SequenceMatcher(None, words, new_words).ratio() < 1:
                yield from both_ways(old, opinion, new)


def as_typed(lesson: Lesson, rng: random.Random) -> Lesson:
    """Now and then with the slips that people make. They are not wrong, and they stay."""
    texts = [lesson.text, lesson.rewrite]
    shared = [
        word for word in lesson.text.split() if not lesson.to or word in lesson.rewrite.split()
    ]
    if (
        long := [word for word in shared if len(word) > 5 and word.isalpha()]
    ) and rng.random() < 0.1:
        word = rng.choice(long)
        lost = rng.randrange(2, len(word) - 1)
        texts = [text.replace(word, word[:lost] + word[lost + 1 :]) for text in texts]
    for slip, chance in SLIPS:
        if rng.random() < chance:
            texts = list(map(slip, texts))
    return lesson._replace(text=texts[0], rewrite=texts[1])
