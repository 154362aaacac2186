"""One tokeniser for any script. Tokens are lower-cased spans of the text as written."""

import regex

from senti.data.text import UNSPACED

LETTER = rf"[\w--[{UNSPACED}]]"
# Under IGNORECASE, a run of one letter such as "iiii" would take exponential time.
NEGATION = r"[nN]['’][tT]\b"
ENDING = r"(?:[sSmMdD]|[rRvV][eE]|[lL][lL])\b"
CLITIC = regex.compile(rf"{NEGATION}|['’]{ENDING}")
TOKEN = regex.compile(
    rf"""
      {NEGATION} | (?<=\w)['’]{ENDING}                  # clitics, as in the papers' corpora
    | {LETTER}+?(?={NEGATION})
    | \d++(?:[.,:]\d++)++
    | {LETTER}++(?:(?:-|['’](?!{ENDING})){LETTER}++)*+
    | \.{{2,}}
    | &(?:\#\w{{2,7}}|(?i:amp|quot|apos|[lg]t|nbsp));   # an HTML entity, as scraped text has
    | \p{{Regional_Indicator}}{{2}}                       # a flag: \X would count all before it
    | (?=\S)\X                                          # one character of any other kind
    """,
    regex.VERBOSE | regex.VERSION1,
)


def spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TOKEN.finditer(text)]


def normalise(token: str) -> str:
    return token.lower().replace("’", "'")


def tokenise(text: str, pretokenised: bool = False) -> list[str]:
    if pretokenised:
        return normalise(text).split()
    return [normalise(token) for token in TOKEN.findall(text)]
