"""Plain text: where its sentences end, and whether it is English."""

import html
import unicodedata

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
ENTITY = regex.compile(r"&(?:amp;){0,3}(#?\w{1,31};)")  # some exports escape twice
BREAK_TAG = regex.compile(r"<(?i:/?(?:br|p|div|li))\s?/?>")
STYLE_TAG = regex.compile(r"</?(?i:a|b|i|u|em|strong|span|ul|ol)(?:\s[\w-]{1,20}=[^<>]{0,500})?>")
ENGLISH_MARGIN = 5  # in log-probability
ABBREVIATION = r"\b(?:(?i:mrs?|ms|dr|st|vs|e\.g|i\.e)|\p{Lu})\."
BEFORE_NUMBER = r"(?<=\b(?i:no|nr|ref|tel|ext|apt|str|ver)\.)\ [\d#+(]"
# Each repeat is possessive and follows one mark, so no character is read more than twice.
BOUNDARY = regex.compile(
    rf"""
      [\p{{Sentence_Terminal}}…]["'”’)]*+(?=\s++(?!\p{{Sentence_Terminal}}))
      (?<!{ABBREVIATION})(?!{BEFORE_NUMBER})\K
    | [。！？]["”’」』]*+(?![。！？])\K
    | [\n\r\t] | <[Bb][Rr]\ ?/?>
    """,  # noqa: RUF001
    regex.VERBOSE,
)


def plain(text: str) -> str:
    """Without HTML's entities and common tags, and with accents composed."""
    if "&" in text:
        text = ENTITY.sub(lambda match: html.unescape(f"&{match[1]}"), text)
    if "<" in text:
        text = STYLE_TAG.sub("", BREAK_TAG.sub("\n", text))
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").strip())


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


def is_english(text: str) -> bool:
    """Two or three words fit many languages, so English need only come near the likeliest."""
    import py3langid

    scores = dict(py3langid.rank(text.lower()))
    return bool(scores["en"] > max(scores.values()) - ENGLISH_MARGIN)
