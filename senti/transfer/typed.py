"""Text as people type it, cut into the tokens and sentences that a model knows."""

from collections.abc import Iterator, Sequence

import regex

from senti.wordlevel.language import Language
from senti.wordlevel.tokeniser import normalise, spans

Span = tuple[int, int]
CHUNKS = regex.compile(r"\S+")
SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…]+")
CLITIC = regex.compile(r"n['’]t|['’](?:s|m|d|re|ve|ll)", regex.IGNORECASE)
SET_APART = regex.compile(rf"\w (?:[.,!?]+|{CLITIC.pattern})(?!\S)")


def is_tokenised(text: str) -> bool:
    return SET_APART.search(text) is not None


def typed_spans(text: str, language: Language) -> list[Span]:
    """A model of a tokenised corpus reads both `was n't good .` and `wasn't good.`"""
    if not (language.pretokenised and is_tokenised(text)):
        return spans(text)
    found = []
    for chunk in CHUNKS.finditer(text):
        if normalise(chunk[0]) in language.index:
            found.append(chunk.span())
        else:
            offset = chunk.start()
            found += [(offset + start, offset + stop) for start, stop in spans(chunk[0])]
    return found


def typed_tokens(text: str, language: Language) -> list[str]:
    return [normalise(text[start:stop]) for start, stop in typed_spans(text, language)]


def sentence_slices(tokens: Sequence[str], limit: int) -> Iterator[slice]:
    """Each sentence, in even parts if it has more than `limit` tokens."""
    ends = [bool(SENTENCE_END.fullmatch(token)) for token in tokens]
    start = 0
    for stop in range(1, len(tokens) + 1):
        if stop == len(tokens) or (ends[stop - 1] and not ends[stop]):
            length = stop - start
            parts = -(-length // limit)
            for part in range(parts):
                yield slice(start + length * part // parts, start + length * (part + 1) // parts)
            start = stop
