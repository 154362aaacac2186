"""Plain text: where its sentences end."""

import regex

ABBREVIATION = r"(?<!\b(?:mr|mrs|ms|dr|st|vs|e\.g|i\.e|(?-i:\p{Lu}))\.)"
BOUNDARY = regex.compile(
    rf"""
      (?<=[\p{{Sentence_Terminal}}…]["'”’)]*){ABBREVIATION}\s+(?![\p{{Sentence_Terminal}}\s])
    | (?<=[。！？]["”’」』]*)(?![。！？"”’」』])
    | \s*[\n\r\t]\s* | <br\ ?/?>
    """,  # noqa: RUF001
    regex.VERBOSE | regex.IGNORECASE | regex.VERSION1,
)


def split_sentences(text: str) -> list[str]:
    return [sentence for piece in BOUNDARY.split(text) if (sentence := piece.strip())]
