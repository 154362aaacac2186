"""Plain text: where its sentences end."""

import regex

ABBREVIATION = r"\b(?:(?i:mrs?|ms|dr|st|vs|e\.g|i\.e)|\p{Lu})\."
# Each repeat is possessive and follows one mark, so no character is read more than twice.
BOUNDARY = regex.compile(
    rf"""
      [\p{{Sentence_Terminal}}…]["'”’)]*+(?=\s++(?!\p{{Sentence_Terminal}}))(?<!{ABBREVIATION})\K
    | [。！？]["”’」』]*+(?![。！？])\K
    | [\n\r\t] | <[Bb][Rr]\ ?/?>
    """,  # noqa: RUF001
    regex.VERBOSE,
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and stop of each sentence, without the white space or <br> between them."""
    edges = [0, *(edge for match in BOUNDARY.finditer(text) for edge in match.span()), len(text)]
    spans = []
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        if sentence := text[start:stop].strip():
            first = text.index(sentence[0], start)
            spans.append((first, first + len(sentence)))
    return spans


def split_sentences(text: str) -> list[str]:
    return [sentence for piece in BOUNDARY.split(text) if (sentence := piece.strip())]
