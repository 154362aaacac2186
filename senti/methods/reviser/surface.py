"""A sentence as it was typed, and the plain form that the network reads.

Edits of the plain form are carried back word by word, so all else keeps its bytes.
"""

import html
from collections import Counter
from collections.abc import Container
from difflib import SequenceMatcher

import regex

CLITIC = r"(?:n't|'(?:s|m|d|re|ve|ll))\b"
TOKENISED = regex.compile(rf"\S (?:[.,!?]+(?!\S)|{CLITIC})")
PIECE = regex.compile(
    rf"""
      (?P<markup> </?[a-zA-Z][^<>]*+> | ^(?:[-+•>]|\#{{1,6}}|\d{{1,2}}\))\s++ | \]\([^()\s\]]*+\)
        | \[(?=[^][]*+\]\() | [*`~]++ | (?<!\w)_++(?!num_) | _++(?!\w) )
    | (?P<link> (?:https?://|www\.)[^\s<>]*[\w/] | (?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++ )
    | (?P<number> _num_ )                    # as the Yelp corpus writes any number
    | (?P<entity> &\#?\w{{2,8}}; )
    | (?P<gap> \s++(?:(?=[.,!?;:)%]++(?!\S)|{CLITIC})|(?<=[($]\s))  )
    | (?P<space> \s++ )
    | (?P<stretched> (?P<letter>\p{{L}})(?P=letter){{3,}}+ )
    | .
    """,
    regex.VERBOSE | regex.DOTALL,
)
STAND_INS = {"markup": "", "gap": "", "space": " ", "link": "example.com", "number": "20"}
STRAIGHT = str.maketrans("‘’“”\xa0", "''\"\" ")  # noqa: RUF001
WORD = regex.compile(r"example\.com|\w++(?:['.,:]?\d++|'\w++)*+|\S")
TO_SET_APART = regex.compile(rf"(?<![\s.!?])(?={CLITIC}|[.,!?;:]+(?!\S))")
SIGNS = {STAND_INS["link"], *"$€£¥%<>\ufffd"}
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
        if number or rare or in_a_run or before == "@" or token in SIGNS:
            found[token.lower()] += 1
    return found


class Surface:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.markup: list[tuple[int, int]] = []
        spans, characters = [], ""
        for piece in PIECE.finditer(typed):
            if piece.lastgroup == "markup":
                self.markup.append(piece.span())
            read = piece[0][:3] if piece["stretched"] else html.unescape(piece[0])
            read = STAND_INS.get(piece.lastgroup or "", read)
            characters += read.translate(STRAIGHT)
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

    def edited(self, rewrite: str) -> str:
        """The typed sentence, with the edits that turn `plain` into `rewrite`."""
        old, new = list(WORD.finditer(self.plain)), list(WORD.finditer(rewrite))
        matcher = SequenceMatcher(None, [m[0] for m in old], [m[0] for m in new], autojunk=False)
        text = self.typed
        for change, first, last, new_first, new_last in reversed(matcher.get_opcodes()):
            if change == "equal":
                continue
            start, stop = between(old, first, last, len(self.plain))
            insert = rewrite[slice(*between(new, new_first, new_last, len(rewrite)))]
            if insert.endswith(" ") and self.plain[start:stop].endswith(" "):
                insert, stop = insert[:-1], stop - 1
            if insert.startswith(" ") and self.plain[start:stop].startswith(" "):
                insert, start = insert[1:], start + 1
            begin = self.spans[start][0] if start < stop or start == 0 else self.spans[start - 1][1]
            end = self.spans[stop - 1][1] if start < stop else begin
            tags = "".join(self.typed[a:b] for a, b in self.markup if begin <= a < end)
            text = text[:begin] + self.styled(insert) + tags + text[end:]
        return text


def between(tokens: list[regex.Match[str]], first: int, last: int, length: int) -> tuple[int, int]:
    """The span of `tokens[first:last]` with the spaces around it."""
    return tokens[first - 1].end() if first else 0, tokens[last].start() if last < len(
        tokens
    ) else length
