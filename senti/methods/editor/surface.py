"""Putting edits into the text as it was typed. Nothing outside an edit is touched."""

from collections.abc import Iterable, Iterator, Sequence
from operator import add
from typing import NamedTuple

import regex

from senti.data.text import UNSPACED
from senti.wordlevel.language import Spelling, capitalised
from senti.wordlevel.rewriter import CHUNKS, Span
from senti.wordlevel.tokeniser import CLITIC, LETTER, normalise

SPACED, GLUED = (regex.compile(kind, regex.VERSION1) for kind in (LETTER, f"[{UNSPACED}]"))
ADDRESS = regex.compile(r"\w@\w|://|\w\.[a-z]{2,3}(?:/|\W*$)")


class Change(NamedTuple):
    start: int  # characters
    stop: int
    text: str


def changed(text: str, changes: Iterable[Change]) -> str:
    pieces, position = [], 0
    for start, stop, new in changes:
        pieces += [text[position:start], new]
        position = stop
    return "".join([*pieces, text[position:]])


def whole_addresses(text: str, spans: Sequence[Span]) -> list[Span]:
    """`spans`, with each web or e-mail address as one, so that no edit falls inside it."""
    addresses = [
        (chunk.start(), chunk.start() + len(chunk[0].rstrip(".,;:!?)")))
        for chunk in CHUNKS.finditer(text)
        if ADDRESS.search(chunk[0])
    ]
    inside = {place for span in addresses for place in range(*span)}
    kept = [span for span in spans if span[0] not in inside]
    return sorted([*kept, *addresses])


def names(forms: Sequence[str]) -> set[int]:
    """Runs of capitalised words inside a sentence that is otherwise in lower case."""
    titled = {i for i, form in enumerate(forms) if i and len(form) > 1 and form.istitle()}
    if len(titled) > sum(form.islower() for form in forms):
        return set()
    return {i for i in titled if {i - 1, i + 1} & titled}


class Surface:
    """One sentence of `text`, given by its tokens' `spans`."""

    def __init__(
        self, text: str, spans: Sequence[Span], spelling: Spelling, tokenised: bool
    ) -> None:
        self.text, self.spans, self.spelling, self.tokenised = text, spans, spelling, tokenised
        self.forms = [text[start:stop] for start, stop in spans]
        self.first_word = next((i for i, form in enumerate(self.forms) if form[0].isalnum()), 0)

    def gap_before(self, token: int) -> str:
        inside = 0 < token < len(self.spans)
        return self.text[self.spans[token - 1][1] : self.spans[token][0]] if inside else ""

    def gap(self, left: str, right: str, had: str) -> str:
        """What stands between two tokens that an edit has made neighbours."""
        if not left or not right:
            return ""
        if CLITIC.fullmatch(right):
            return " " if self.tokenised else ""
        if GLUED.match(left[-1]) or GLUED.match(right):
            return had
        needs_space = SPACED.match(right) and regex.match(r"[\w,;:]", left[-1])
        return had or (" " if needs_space else "")

    def cased(self, words: Sequence[str], start: int, stop: int) -> list[str]:
        removed, around = "".join(self.forms[start:stop]), "".join(self.forms)
        forms = [
            word if around.islower() else self.spelling.forms.get(word, word) for word in words
        ]
        forms = [form.replace("'", "’") if "’" in around else form for form in forms]
        if any(len(part) > 1 and part.isupper() for part in (removed, around)):
            return [form.upper() for form in forms]
        model = self.forms[start] if stop > start or start == self.first_word else ""
        if model[:1].isupper() and (start == self.first_word or len(model) > 1):
            forms[:1] = map(capitalised, forms[:1])
        return forms

    def gaps(self, start: int, stop: int, left: str, new: list[str], right: str) -> list[str]:
        """What stands before each new word, and after the last."""
        lead, trail = self.gap_before(start), self.gap_before(stop)
        if start == stop and SPACED.match(right):
            trail = ""
        elif start == stop == 0 and not GLUED.match(right) and not GLUED.match(new[-1]):
            trail = " "
        had = [lead, *[""] * (len(new) - 1), trail]
        if not new:
            had = [trail if left[-1:].isalnum() else lead]
        return list(map(self.gap, [left, *new], [*new, right], had))

    def no_longer_first(self, form: str) -> str:
        if len(form) > 1 and form.istitle():
            return self.spelling.forms.get(normalise(form), form.lower())
        return form

    def change(self, start: int, stop: int, words: Sequence[str]) -> Change:
        """Tokens start to stop give way to `words`."""
        left = self.forms[start - 1] if start else ""
        right = self.forms[stop] if stop < len(self.forms) else ""
        new = self.cased(words, start, stop)
        written = "".join(map(add, self.gaps(start, stop, left, new, right), [*new, ""]))
        begin = self.spans[start - 1][1] if start else self.spans[0][0]
        if not right:
            return Change(begin, self.spans[-1][1], written)
        at_capital = start == self.first_word and self.forms[start][0].isupper()
        if at_capital and (start == stop or not new):  # it moves to the new first word
            moved = self.no_longer_first(right) if new else capitalised(right)
            return Change(begin, self.spans[stop][1], written + moved)
        return Change(begin, self.spans[stop][0], written)

    def changes(self, edited: Iterable[int | str]) -> Iterator[Change]:
        """`edited` holds the numbers of the tokens that stay, and new words between them."""
        start, words = 0, list[str]()
        for item in [*edited, len(self.forms)]:
            if isinstance(item, str):
                words.append(item)
                continue
            if words or item > start:
                yield self.change(start, item, words)
            start, words = item + 1, []
