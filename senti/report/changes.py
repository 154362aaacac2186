"""Which words a rewrite changed. Case, spacing and punctuation are no change."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import regex

from senti.report.render import Marked

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"  # each character counts as a word
LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+"
WORD = regex.compile(rf"[{UNSPACED}]\p{{M}}*|{LETTERS}(?:['’]{LETTERS})*", regex.VERSION1)


def spelling(word: str) -> str:
    return word.casefold().replace("’", "'")


def spellings(text: str) -> list[str]:
    return list(map(spelling, WORD.findall(text)))


def pieces(text: str, runs: list[tuple[int, int]], style: str) -> Iterator[tuple[str, str]]:
    """`runs` are ranges of words. A styled piece ends in letters, as Markdown needs."""
    words, done = list(WORD.finditer(text)), 0
    for first, after in runs:
        if run := words[first:after]:
            start, end = run[0].start(), run[-1].end()
            yield from [(text[done:start], "plain"), (text[start:end], style)]
            done = end
    yield text[done:], "plain"


def changes(source: str, rewrite: str) -> tuple[Marked, Marked]:
    """The source with what was dropped in italics, and the rewrite with what is new in bold."""
    matcher = SequenceMatcher(None, spellings(source), spellings(rewrite), autojunk=False)
    edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
    dropped = [(first, after) for _, first, after, _, _ in edits]
    brought = [(first, after) for _, _, _, first, after in edits]
    return Marked(pieces(source, dropped, "italic")), Marked(pieces(rewrite, brought, "bold"))


def new_words(source: str, rewrite: str) -> list[str]:
    """Those that the source has nowhere."""
    known = set(spellings(source))
    return [word for word in WORD.findall(rewrite) if spelling(word) not in known]
