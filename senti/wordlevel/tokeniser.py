"""One tokeniser for any script. Tokens are lower-cased spans of the text as written."""

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
LETTER = rf"[\w--[{UNSPACED}]]"
TOKEN = regex.compile(
    rf"""
      n['’]t\b | (?<=\w)['’](?:s|m|d|re|ve|ll)\b       # clitics, as in the papers' corpora
    | {LETTER}+?(?=n['’]t\b)
    | \d+(?:[.,:]\d+)+
    | {LETTER}+(?:(?:-|['’](?!(?:s|m|d|re|ve|ll)\b)){LETTER}+)*
    | \.{{2,}}
    | &(?:\#\w{{2,7}}|amp|quot|apos|[lg]t|nbsp);         # an HTML entity, as scraped text has
    | (?=\S)\X                                          # one character of any other kind
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.VERSION1,
)
AUXILIARY = (
    "ai|are|ca|could|did|do|does|had|has|have|is|might|must|need|sha|should|was|were|wo|would"
)
STRAY_NEGATION = regex.compile(rf"n['’]t\b(?<!\b(?:{AUXILIARY}) ?n['’]t)", regex.IGNORECASE)


def spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TOKEN.finditer(text)]


def normalise(token: str) -> str:
    return token.lower().replace("’", "'")


def tokenise(text: str, pretokenised: bool = False) -> list[str]:
    if pretokenised:
        return normalise(text).split()
    return [normalise(token) for token in TOKEN.findall(text)]
