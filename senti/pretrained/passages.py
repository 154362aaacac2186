"""The real text that a generator should be like: sound passages that clearly have their label."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from senti.data.text import split_sentences
from senti.errors import SentiError
from senti.pretrained.critic import Critic, Opinion, opinions
from senti.pretrained.generator import ENDED
from senti.pretrained.language_model import LanguageModel
from senti.training.trainer import Data

FITTING = 0.5  # the critic's least confidence in a sentence
FEWEST_CLEAR = 20  # of a label; failing that, the clearest will do


class Passage(NamedTuple):
    text: str
    opinions: list[Opinion]  # of its sentences


def joined(sentences: Sequence[Passage], is_short: Callable[[str], bool]) -> Iterator[Passage]:
    """Into as few short passages as will do."""
    passage = None
    for sentence in sentences:
        if passage and is_short(text := f"{passage.text} {sentence.text}"):
            passage = Passage(text, passage.opinions + sentence.opinions)
        elif is_short(sentence.text):
            yield from filter(None, [passage])
            passage = sentence
    yield from filter(None, [passage])


def clear_passages(
    data: Data,
    critic: Critic,
    label: int,
    most: int,
    clear: float,
    model: LanguageModel,
    longest: int,
    rng: random.Random,
) -> tuple[list[str], np.ndarray]:
    """At most `most` whose chance is at least `clear`, and all their chances (passages, labels).

    A review loses the sentences that are unsound or against its label, and the rest is cut into
    passages of under `longest` subwords.
    """

    def is_short(text: str) -> bool:
        return len(model.numbers(f" {text}")) < longest

    texts = [text for text, own, *_ in data.train if own == critic.labels[label]]
    rng.shuffle(texts)
    enough = np.cumsum([len(split_sentences(text)) for text in texts]).searchsorted(3 * most)
    texts = texts[: min(most, int(enough) + 1)]
    stop = " ." if data.pretokenised else "."
    passages: list[Passage] = []
    for text, found in zip(texts, opinions(texts), strict=True):
        sentences = [
            Passage(sentence if ENDED.search(sentence) else sentence + stop, [opinion])
            for sentence, opinion in zip(split_sentences(text), found, strict=False)
        ]
        fitting = [critic.fits(opinion, label) > FITTING for opinion in found]
        passages += joined([*compress(sentences, fitting)] or sentences, is_short)
    if not passages:
        raise SentiError(f"no {critic.labels[label]} sentence is short enough; raise `longest`")
    chances = critic.weighed(*zip(*passages, strict=True))
    least = min(clear, np.sort(chances[:, label])[-FEWEST_CLEAR:][0])
    rows = np.flatnonzero(chances[:, label] >= least)[:most]
    return [passages[row].text for row in rows], chances[rows]
