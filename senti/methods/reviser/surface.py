"""A sentence as it was typed, and the plain form that the network reads.

Edits of the plain form are carried back word by word, so all else keeps its bytes.
"""

import html
from collections import Counter
from collections.abc import Container, Iterator
from difflib import SequenceMatcher
from itertools import accumulate

import regex

CLITIC = r"(?:n't|'(?:s|m|d|re|ve|ll))\b"
TOKENISED = regex.compile(rf"\S (?:[.,!?]+(?!\S)|{CLITIC})")
TAG = regex.compile(r"<[/!]?[a-zA-Z-][^<>]*+>")
PIECE = regex.compile(
    rf"""
      (?P<apostrophe> (?<=\w)[`\xb4](?=\w) )
    | (?P<markup> {TAG.pattern} | ~~[^~]++~~
        | ^(?:[-+•>]|\#{{1,6}}|\d{{1,2}}\))\s++              # the marker of a list or a heading
        | \[(?=[^][]*+\]\() | \]\([^()\s\]]*+\)               # around a Markdown link's words
        | [*`~]++ | (?<!\w)_++(?!num_) | (?<!_)_++(?!\w) )    # emphasis
    | (?P<link> (?:https?://|www\.)[^\s<>]*[\w/] | (?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++ )
    | (?P<stars> [★⭐]++☆*+ )
    | (?P<number> _num_ )                    # as the Yelp corpus writes any number
    | (?P<entity> &\#?\w{{2,8}}; )
    | (?P<gap> \s++(?:(?=[.,!?;:)%]++(?!\S)|{CLITIC})|(?<=[($]\s))  )
    | (?P<space> \s++ )
    | (?P<stretched> (?P<letter>\p{{L}})(?P=letter){{3,}}+ )
    | .
    """,
    regex.VERBOSE | regex.DOTALL,
)
STAND_INS = {
    "apostrophe": "'",
    "markup": "",
    "gap": "",
    "space": " ",
    "link": "example.com",
    "number": "20",
}
STRAIGHT = str.maketrans("‘’“”\xa0", "''\"\" ")  # noqa: RUF001
WORD = regex.compile(r"example\.com|\w++(?:['.,:]?\d++|'\w++)*+|\S")
SPACED_WORD = regex.compile(rf"\s*+(?:{WORD.pattern})")
TO_SET_APART = regex.compile(rf"(?<![\s.!?])(?={CLITIC}|[.,!?;:]+(?!\S))")
SIGNS = {STAND_INS["link"], *"$€£¥%<>\ufffd"}
FACES = [
    *zip("👎😡😠🤬🤮🤢😞😢😒🙄💩💔☹🙁😤😕", "👍😍😊🥰😋😋😁😄😀👏💯❤☺🙂🎉😃", strict=True),
    (":(", ":)"),
    (":-(", ":-)"),
]
COUNTS = set("two three four five six seven eight nine ten twenty thirty forty fifty".split())  # noqa: SIM905


def words(text: str) -> list[str]:
    return WORD.findall(text)


def facts(text: str, ordinary: Container[str]) -> Counter[str]:
    """What no rewrite may drop or add: numbers, prices, links, handles and names.

    A name is a word with a capital that is not among the `ordinary` ones, or that stands beside
    another inside the sentence.
    """
    tokens = words(text)
    titled = [row > 0 and token.istitle() and len(token) > 1 for row, token in enumerate(tokens)]
    headline = 2 * sum(titled) >= len(tokens) - 2
    found = Counter[str]()
    for row, token in enumerate(tokens):
        before, after = "".join(tokens[row - 1 : row]), "".join(tokens[row + 1 : row + 2])
        number = any(map(str.isdigit, token)) or (
            token.lower() in COUNTS and after.lower() != "stars"
        )
        rare = token[0].isupper() and not token.isupper() and token.lower() not in ordinary
        in_a_run = not headline and titled[row] and sum(titled[row - 1 : row + 2]) > 1
        if number or rare or in_a_run or before in ("@", "#") or token in SIGNS:
            found[token.lower()] += 1
    return found


def as_read(piece: regex.Match[str]) -> str:
    if piece["stretched"]:
        return piece[0][:3]
    if piece["stars"]:
        return f"{len(piece[0].rstrip('☆'))} stars"
    return STAND_INS.get(piece.lastgroup or "", html.unescape(piece[0]).translate(STRAIGHT))


def with_faces(text: str, to: str) -> str:
    """Emoji and smileys of the other opinion become their opposites."""
    for negative, positive in FACES:
        old, new = (negative, positive) if to == "positive" else (positive, negative)
        text = regex.sub(rf"(?<!\w(?=:)){regex.escape(old)}\ufe0f?", new, text)
    return text


def changes(old: list[str], new: list[str]) -> Iterator[tuple[range, str]]:
    """Places in `old`, and what stands there in `new`. Word for word, so that markup stays put."""
    if old[0] != new[0]:  # it alone has no space in front
        yield range(1), new[0]
    matcher = SequenceMatcher(None, old[1:], new[1:], autojunk=False)
    for kind, *edges in matcher.get_opcodes():
        first, last, new_first, new_last = (edge + 1 for edge in edges)
        if kind != "equal":
            paired = min(last - first, new_last - new_first)
            yield range(first, last - paired), "".join(new[new_first : new_last - paired])
            for back in range(paired, 0, -1):
                yield range(last - back, last - back + 1), new[new_last - back]


class Surface:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.markup: list[tuple[int, int]] = []
        spans, characters = [], ""
        for piece in PIECE.finditer(typed):
            if piece.lastgroup == "markup":
                self.markup.append(piece.span())
            read = as_read(piece)
            characters += read
            spans += [piece.span()] * len(read)
        self.plain = characters.strip()
        self.spans = spans[len(characters) - len(characters.lstrip()) :]  # of plain's characters
        self.lower = self.plain == self.plain.lower()
        self.upper = self.plain.isupper() and len(self.plain.capitalize()) == len(self.plain)
        if self.upper:  # the network reads capitals badly
            self.plain = self.plain.capitalize()

    def styled(self, new: str) -> str:
        """New words in the sentence's own case, quotation marks and spacing."""
        if self.lower and TOKENISED.search(self.typed):
            new = TO_SET_APART.sub(" ", new)
        if "’" in self.typed:
            new = new.replace("'", "’")
        return new.upper() if self.upper else new.lower() if self.lower else new

    def as_typed(self, start: int, stop: int) -> tuple[int, int]:
        """The span in `typed` of `plain[start:stop]`."""
        if start == stop:
            return self.spans[start - 1][1], self.spans[start - 1][1]
        return self.spans[start][0], self.spans[stop - 1][1]

    def edited(self, rewrite: str) -> str:
        """The typed sentence, with the edits that turn `plain` into `rewrite`."""
        if rewrite == self.plain:
            return self.typed
        old = SPACED_WORD.findall(self.plain)
        edges = [0, *accumulate(map(len, old))]
        edits = list(changes(old, SPACED_WORD.findall(rewrite)))
        # A word that only moves, such as a link's stand-in, is written as it was typed.
        moved = {
            word[0]: self.typed[slice(*self.as_typed(*word.span()))]
            for places, _ in edits
            for word in WORD.finditer(self.plain, edges[places.start], edges[places.stop])
        }
        text = self.typed
        for places, new in reversed(edits):
            start, stop = edges[places.start], edges[places.stop]
            if new.startswith(" ") and self.plain[start:stop].startswith(" "):
                new, start = new[1:], start + 1
            begin, end = self.as_typed(start, stop)
            tags = "".join(self.typed[a:b] for a, b in self.markup if begin <= a < end)
            if not new and text.startswith(tags, end):  # *emphasis* goes with its only word
                tags, end = "", end + len(tags)
            new = WORD.sub(lambda word: moved.get(word[0], word[0]), self.styled(new))
            text = text[:begin] + new + tags + text[end:]
        return text
