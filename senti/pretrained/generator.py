"""What generators on a pretrained language model share: prompts, sampling and checks."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, starmap
from typing import NamedTuple, Self

import numpy as np
import regex
import torch

from senti.data.near_copies import is_near, sketches
from senti.data.sentences import Sentence
from senti.data.text import split_sentences
from senti.generating import Generator, Wish, words
from senti.pretrained.bases import Base
from senti.pretrained.critic import Critic
from senti.pretrained.language_model import LanguageModel, Line, Sampler
from senti.pretrained.settings import Writing
from senti.training.devices import choose_device
from senti.training.model_file import Header, Tensors

LARGEST_BATCH = 512
FEWEST_WORDS = 3
ENDED = regex.compile(r"""[.!?…]["'”’)]*\Z""")


class Sample(NamedTuple):
    text: str
    line: Line


def likeliest(samples: Sequence[Sample], share: float) -> list[str]:
    """That share of the texts, in their order. Nonsense is commonest among the others.

    A text of several sentences is allowed more surprise, or only the shortest would be left.
    """
    doubts = [line.surprise / math.sqrt(len(split_sentences(text))) for text, line in samples]
    rows = np.argsort(doubts, stable=True)[: math.ceil(share * len(samples))]
    return [samples[row].text for row in sorted(rows)]


def prompt(label: str, topic: str) -> str:
    return f"A {label} review about {topic}:" if topic else f"A {label} review:"


def whole_sentences(text: str, has_ended: bool) -> str:
    """On one line, and without a last sentence that was cut short, unless it is the only one."""
    sentences = split_sentences(text)
    if not has_ended:  # its last full stop may be the one in $49.99
        sentences = sentences[:-1] or [text.rstrip(".")]
    elif not ENDED.search(text):
        sentences = sentences[:-1] or sentences
    return " ".join(word for sentence in sentences for word in sentence.split())


def is_well_formed(text: str) -> bool:
    """It ends as a sentence does, and says no sentence and no run of three words twice."""
    tokens = words(text)
    runs = [*zip(tokens, tokens[1:], tokens[2:], strict=False)]
    sentences = [tuple(words(sentence)) for sentence in split_sentences(text)]
    stutters = any(len(set(parts)) < len(parts) for parts in (runs, sentences))
    is_whole = ENDED.search(text) and "\ufffd" not in text
    return bool(is_whole) and len(tokens) >= FEWEST_WORDS and not stutters


@dataclass
class PromptedGenerator(Generator):
    """Each sample is asked for a topic, so the samples vary although each draw is cautious."""

    writing: Writing
    base: Base
    weights: Tensors
    critic: Critic
    topics: list[dict[str, float]]  # for each label, words and how often to draw them
    sketches: np.ndarray  # of its training texts, and of the passages that were cut from them
    seen: frozenset[int] = frozenset()
    device: str = "cpu"
    labels: list[str] = field(init=False)
    patience = 4, 16

    def __post_init__(self) -> None:
        self.labels = self.critic.labels

    def saved(self) -> tuple[Header, Tensors]:
        header = {
            "model": self.writing.model_dump(),
            "base": {"name": self.base.name, "revision": self.base.revision},
            "labels": self.labels,
            "topics": self.topics,
        }
        return header, self.weights | {
            "word_weights": self.critic.word_weights,
            "sketches": self.sketches,
            "seen": np.array(sorted(self.seen), np.int64),
        }

    @classmethod
    def rebuild(cls, header: Header, tensors: Tensors, device: str) -> Self:
        critic = Critic(header["labels"], tensors.pop("word_weights"))
        taught, seen = tensors.pop("sketches"), frozenset(tensors.pop("seen").tolist())
        writing, base = Writing(**header["model"]), Base(**header["base"])
        return cls(writing, base, tensors, critic, header["topics"], taught, seen, device)

    def remember(self, sentences: Sequence[Sentence]) -> None:
        parts = [one._replace(text=text) for one in sentences for text in split_sentences(one.text)]
        super().remember([*sentences, *parts])
        known = np.vstack([self.sketches, sketches(one.text for one in sentences)])
        self.sketches = np.unique(known, axis=0)

    def opened(self, device: torch.device) -> LanguageModel:
        return LanguageModel(self.base, self.writing.rank, self.weights, device)

    @cached_property
    def language_model(self) -> LanguageModel:
        return self.opened(choose_device(self.device)).frozen()

    def drawn(
        self, model: LanguageModel, wish: Wish, count: int, least_share: float, rng: random.Random
    ) -> list[Sample]:
        topics, weights = zip(*sorted(self.topics[wish.label].items()), strict=True)
        asked = [wish.about] * count if wish.about else rng.choices(topics, weights, k=count)
        starts = (f"{prompt(self.labels[wish.label], topic)} {wish.prefix}" for topic in asked)
        numbers = torch.Generator(model.device).manual_seed(rng.getrandbits(63))
        longest, penalty = self.writing.longest, self.writing.repeat_penalty
        sampler = Sampler(longest, wish.temperature, least_share, penalty, numbers)
        lines = model.draw([model.numbers(start.rstrip()) for start in starts], sampler)
        texts = ((wish.prefix + model.text(one.text), one.text[-1] == model.end) for one in lines)
        return list(map(Sample, starmap(whole_sentences, texts), lines))

    def batches(
        self, wish: Wish, seed: int, sizes: Iterable[int], least_share: float
    ) -> Iterator[list[Sample]]:
        rng = random.Random(seed)
        for size in sizes:
            yield self.drawn(self.language_model, wish, min(size, LARGEST_BATCH), least_share, rng)

    def draw(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        for batch in self.batches(wish, seed, sizes, self.writing.least_share):
            yield [sample.text for sample in batch]

    def faultless(self, texts: Sequence[str]) -> np.ndarray:
        return np.array(list(map(is_well_formed, texts)), bool) & ~is_near(texts, self.sketches)

    def checked(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        for batch in self.batches(wish, seed, sizes, self.writing.careful_share):
            batch = [sample for sample in batch if wish.is_met_by(sample.text)]
            batch = list(compress(batch, self.faultless([sample.text for sample in batch])))
            texts = likeliest(batch, 1 - self.writing.unlikely_share)
            chances = self.critic.chances(texts)[:, wish.label]
            yield list(compress(texts, chances >= self.writing.least_confidence))
