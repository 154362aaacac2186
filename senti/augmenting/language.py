"""Whether the pretrained models, which know English only, can serve some reviews."""

from collections.abc import Sequence
from statistics import fmean

from senti.data.sentences import Sentence
from senti.data.text import is_english

SAMPLE, CHARACTERS = 300, 1000  # texts that are read, and how much of each
ENGLISH_SHARE = 0.8  # of them, at least


def mostly_english(texts: Sequence[Sentence]) -> bool:
    some = texts[:: len(texts) // SAMPLE + 1]
    return fmean(is_english(one.text[:CHARACTERS]) for one in some) >= ENGLISH_SHARE
