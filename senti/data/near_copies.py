"""Knowing a near copy of a text from a sketch that holds none of its words.

A sketch is a MinHash of the text's set of words, cut to a byte a hash (Li and König 2010). The
share of bytes on which two sketches agree estimates the Jaccard similarity of the sets.
"""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np
import regex

from senti.data.text import split_sentences

HASHES = 128
NEAR = 0.7  # three standard errors under a similarity of 0.8
LONG_SENTENCE = 8  # words; a shorter one is common property


def sketch(text: str) -> np.ndarray:
    words = set(regex.findall(r"[\w']+", text.casefold().replace("’", "'"))) or {""}
    hashes = b"".join(hashlib.shake_128(word.encode()).digest(4 * HASHES) for word in words)
    return np.frombuffer(hashes, "<u4").reshape(-1, HASHES).min(0).astype(np.uint8)


def parts(text: str) -> set[str]:
    return {text, *(one for one in split_sentences(text) if len(one.split()) >= LONG_SENTENCE)}


def sketches(texts: Iterable[str]) -> np.ndarray:
    """(parts, HASHES), of each text and of its long sentences, in no telling order."""
    found = [sketch(part) for text in texts for part in parts(text)]
    return np.unique(np.array(found, np.uint8).reshape(-1, HASHES), axis=0)


def is_near(texts: Sequence[str], known: np.ndarray) -> np.ndarray:
    """Whether each text (texts,), or a long sentence of it, is near one of the `known`."""

    def near(part: str) -> bool:
        return bool(((known == sketch(part)).sum(1, np.uint8) >= NEAR * HASHES).any())

    return np.array([any(map(near, parts(text))) for text in texts], bool)
