"""What a model knows of its corpus: words, labels and lengths."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.settings import Strict
from senti.wordlevel.spelling import Spelling
from senti.wordlevel.tokeniser import tokenise

END = 0  # also starts a sentence and pads it
UNKNOWN = 1
RESERVED = ("<end>", "<unknown>")
SPELLING_SAMPLE = 100_000  # sentences


class Language(Strict):
    words: list[str]  # the most frequent first
    labels: list[str]
    pretokenised: bool
    min_tokens: int
    max_tokens: int
    spelling: Spelling = Spelling()

    @classmethod
    def learn(
        cls, sentences: Sequence[Sentence], pretokenised: bool, min_count: int, max_tokens: int
    ) -> Self:
        counts: Counter[str] = Counter()
        lengths = set()
        for sentence in sentences:
            tokens = tokenise(sentence.text, pretokenised)
            counts.update(tokens)
            lengths.add(len(tokens))
        words = [w for w, count in counts.most_common() if count >= min_count and w not in RESERVED]
        if not words:
            raise SentiError(f"no word occurs {min_count} times; more sentences are needed")
        texts = (sentence.text for sentence in sentences[:: len(sentences) // SPELLING_SAMPLE + 1])
        return cls(
            spelling=Spelling() if pretokenised else Spelling.learn(texts, dict.fromkeys(words)),
            words=[*RESERVED, *words],
            labels=sorted({sentence.label for sentence in sentences}),
            pretokenised=pretokenised,
            min_tokens=min(lengths),
            max_tokens=min(max(lengths), max_tokens),
        )

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words) if word not in RESERVED}

    def label_number(self, label: str) -> int:
        for number, known in enumerate(self.labels):
            if known.casefold() == label.strip().casefold():
                return number
        raise SentiError(f"unknown label {label!r}; the labels are {', '.join(self.labels)}")

    def numbers(self, tokens: Iterable[str]) -> list[int]:
        index = self.index
        return [index.get(token, UNKNOWN) for token in tokens]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Token numbers (texts, max_tokens), cut or padded with END."""
        rows = np.full((len(texts), self.max_tokens), END)
        for row, text in zip(rows, texts, strict=True):
            numbers = self.numbers(tokenise(text, self.pretokenised)[: self.max_tokens])
            row[: len(numbers)] = numbers
        return rows

    def decode(self, numbers: Iterable[int]) -> str:
        return self.spelling.write([self.words[number] for number in numbers if number != END])
