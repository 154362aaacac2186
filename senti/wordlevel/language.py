"""What a model knows of its corpus: words, labels, lengths and spelling."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from pydantic import Field

from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.settings import Strict
from senti.wordlevel.tokeniser import CLITIC, normalise, spans, tokenise

Votes = Counter[str]


def winners(votes: Votes) -> list[str]:
    return sorted(word for word, balance in votes.items() if balance > 0)


def capitalised(word: str) -> str:
    """`iPhone` stays as it is."""
    return word[:1].title() + word[1:] if word.islower() else word


class Spelling(Strict):
    forms: dict[str, str] = Field(default_factory=dict)  # of words that are not in lower case
    joins_left: list[str] = Field(default_factory=list)  # no space comes before these
    joins_right: list[str] = Field(default_factory=list)  # or after these
    capital: bool = False  # a sentence starts with one

    @classmethod
    def learn(cls, texts: Iterable[str], words: Collection[str]) -> Self:
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        pairs: Counter[tuple[str, str]] = Counter()  # times joined, less times spaced
        capitals, lower = 0, 0
        for text in texts:
            capitals, lower = capitals + text[:1].isupper(), lower + text[:1].islower()
            for (start, end), (following, stop) in pairwise(spans(text)):
                form = text[following:stop]
                forms[normalise(form)][form] += 1
                pairs[normalise(text[start:end]), normalise(form)] += 1 if end == following else -1
        before, after = Votes(), Votes()
        for (left, right), balance in pairs.items():
            if left[-1].isalnum():  # so that an opening bracket has no say
                before[right] += balance
        for (left, right), balance in pairs.items():
            if left in words and before[right] <= 0:
                after[left] += balance
        usual = {word: forms[word].most_common(1)[0][0] for word in words if word in forms}
        return cls(
            forms={word: form for word, form in usual.items() if form != word},
            joins_left=[word for word in winners(before) if word in words],
            joins_right=winners(after),
            capital=capitals > lower,
        )

    @cached_property
    def joining(self) -> tuple[set[str], set[str]]:
        return set(self.joins_left), set(self.joins_right)

    def write(self, words: Sequence[str]) -> str:
        (left, right), pieces, before = self.joining, list[str](), None
        for word in words:
            form = self.forms.get(word, word)
            if before is None:
                pieces.append(capitalised(form) if self.capital else form)
            else:
                pieces.append(form if word in left or before in right else f" {form}")
            before = word
        return "".join(pieces)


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
    hosts: dict[str, list[str]] = Field(default_factory=dict)  # the words that each clitic follows

    @classmethod
    def learn(
        cls, sentences: Sequence[Sentence], pretokenised: bool, min_count: int, max_tokens: int
    ) -> Self:
        counts: Counter[str] = Counter()
        lengths, hosts = set(), defaultdict(set)
        for sentence in sentences:
            tokens = tokenise(sentence.text, pretokenised)
            counts.update(tokens)
            lengths.add(len(tokens))
            if "'" in normalise(sentence.text):
                for host, token in pairwise(tokens):
                    if CLITIC.fullmatch(token):
                        hosts[token].add(host)
        words = [w for w, count in counts.most_common() if count >= min_count and w not in RESERVED]
        if not words:
            raise SentiError(f"no word occurs {min_count} times; more sentences are needed")
        texts = (sentence.text for sentence in sentences[:: len(sentences) // SPELLING_SAMPLE + 1])
        return cls(
            spelling=Spelling() if pretokenised else Spelling.learn(texts, dict.fromkeys(words)),
            words=[*RESERVED, *words],
            labels=sorted({sentence.label for sentence in sentences}),
            hosts={clitic: sorted(found.intersection(words)) for clitic, found in hosts.items()},
            pretokenised=pretokenised,
            min_tokens=min(lengths),
            max_tokens=min(max(lengths), max_tokens),
        )

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words) if word not in RESERVED}

    def has_stray_clitic(self, text: str) -> bool:
        """Whether it has "soupn't", or another clitic on a word that never has it in the corpus."""
        if "'" not in normalise(text):
            return False
        for host, token in pairwise(["", *tokenise(text, self.pretokenised)]):
            if token in self.hosts:
                if host not in self.hosts[token]:
                    return True
            elif token not in self.index and CLITIC.search(token):  # run together, as in "I'mn't"
                return True
        return False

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
