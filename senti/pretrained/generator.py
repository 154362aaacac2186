"""What generators on a pretrained language model share: prompts, sampling and checks."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Self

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


def prompt(label: str, topic: str) -> str:
    return f"A {label} review about {topic}:" if topic else f"A {label} review:"


def whole_sentences(text: str) -> str:
    """On one line, and without a last sentence that was cut short, unless it is the only one."""
    sentences = split_sentences(text)
    return " ".join(
        " ".join(sentences if ENDED.search(text) else sentences[:-1] or sentences).split()
    )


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
    patience = 1000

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
        self.sketches = (
            np.unique([*self.sketches, *sketches(s.text for s in sentences)], axis=0)
            if sentences
            else self.sketches
        )

    def opened(self, device: torch.device) -> LanguageModel:
        return LanguageModel(self.base, self.writing.rank, self.weights, device)

    @cached_property
    def language_model(self) -> LanguageModel:
        return self.opened(choose_device(self.device)).frozen()

    def some_topics(self, label: int, count: int, rng: random.Random) -> list[str]:
        topics, weights = zip(*sorted(self.topics[label].items()), strict=True)
        return rng.choices(topics, weights, k=count)

    def lines(
        self, model: LanguageModel, wish: Wish, topics: Sequence[str], rng: random.Random
    ) -> list[Line]:
        """A draw from `model` on each topic."""
        starts = (f"{prompt(self.labels[wish.label], topic)} {wish.prefix}" for topic in topics)
        numbers = torch.Generator(model.device).manual_seed(rng.getrandbits(63))
        how = self.writing
        sampler = Sampler(
            how.longest, wish.temperature, how.least_share, how.repeat_penalty, numbers
        )
        return model.draw([model.numbers(start.rstrip()) for start in starts], sampler)

    def draw(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        model, rng = self.language_model, random.Random(seed)
        for size in (min(size, LARGEST_BATCH) for size in sizes):
            topics = [wish.about] * size if wish.about else self.some_topics(wish.label, size, rng)
            lines = self.lines(model, wish, topics, rng)
            yield [whole_sentences(wish.prefix + model.text(line.text)) for line in lines]

    def faultless(self, texts: Sequence[str]) -> np.ndarray:
        return np.array(list(map(is_well_formed, texts)), bool) & ~is_near(texts, self.sketches)

    def approved(self, texts: Sequence[str], label: int) -> list[str]:
        texts = list(compress(texts, self.faultless(texts)))
        return list(
            compress(texts, self.critic.chances(texts)[:, label] >= self.writing.least_confidence)
        )
