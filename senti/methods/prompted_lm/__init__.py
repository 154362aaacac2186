"""A small pretrained language model with an adapter, tuned on the corpus under a label prompt.

    A negative review about battery: The battery died within a week.

docs/methods/prompted_lm.md explains the design.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice
from pathlib import Path

import regex
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor
from wordfreq import word_frequency

from senti.data.near_copies import sketches
from senti.data.sentences import SIDES
from senti.generating import words
from senti.pretrained.bases import Base
from senti.pretrained.critic import Critic
from senti.pretrained.generator import PromptedGenerator, prompt
from senti.pretrained.language_model import LanguageModel, Line
from senti.pretrained.passages import clear_passages
from senti.pretrained.settings import PromptedSettings, Writing
from senti.training.model_file import load_model
from senti.training.trainer import Batches, Data, Trainer, fit

SMOL = Base("HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2")
PRIMER, WRITTEN = (
    Path(__file__).with_name("primer.safetensors"),
    Path(__file__).with_name("written"),
)
CLEAR = 0.7  # the critic's least confidence in a lesson
WITH_TOPIC = 0.9  # the share of lessons whose prompt names a topic, if they have one
AFTER_ARTICLE = regex.compile(r"\b(?:an?|the|my|our|this|its|their) (\p{L}{3,}+)(?= ?(\w+|[.,!]))")
FEWEST_MENTIONS, TYPICAL = 3, 6  # a topic is this many times as frequent as in English at large


class Settings(PromptedSettings, Writing):
    base: str | None = None  # a Llama model's name or folder; by default SmolLM2-135M
    primed: bool = True  # the default base starts from the primer, whose rank it then has
    lessons: PositiveInt = 1600  # of all labels together, which get equal shares
    most_passes: PositiveInt = 3  # over a label's texts, so that it learns none by heart
    batch_size: PositiveInt = 8
    learning_rate: PositiveFloat = 4e-4


class PromptedLm(PromptedGenerator):
    pass


def topics_of(texts: Sequence[str]) -> dict[str, float]:
    """The nouns that are typical of `texts`. A weight is the root of a count, for variety."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # sampling does without it

    nouns = {
        noun
        for text in texts
        for noun, following in AFTER_ARTICLE.findall(text.lower())
        if following in ENGLISH_STOP_WORDS or not following.isalpha()
    }
    counts = Counter(word for text in texts for word in words(text))
    total = counts.total()
    return {
        noun: math.sqrt(counts[noun])
        for noun in sorted(nouns - ENGLISH_STOP_WORDS)
        if counts[noun] >= max(FEWEST_MENTIONS, TYPICAL * total * word_frequency(noun, "en"))
    } or {"": 1.0}


def lessons_of(
    texts: Sequence[str], label: str, topics: dict[str, float], rng: random.Random
) -> Iterator[tuple[str, str]]:
    """Prompts and texts without end. Each pass draws another topic, mostly a rarer one."""
    for text in cycle(texts):
        own = [word for word in words(text) if word in topics] if rng.random() < WITH_TOPIC else []
        topic = rng.choices(own, [1 / topics[word] for word in own])[0] if own else ""
        yield prompt(label, topic), text


def tune(
    model: LanguageModel, lessons: Sequence[Line], settings: Settings, trainer: Trainer
) -> None:
    model.allow(lessons)
    subwords = sum(len(lesson.text) for lesson in lessons) / len(lessons) * settings.batch_size

    def loss(rows: Tensor) -> Tensor:
        return -model.log_chances([lessons[row] for row in rows]).sum() / subwords

    batches = Batches(torch.tensor([lesson.length for lesson in lessons]), settings.batch_size)
    fit(trainer, "tuning", model.network, loss, batches, 1, settings.learning_rate, cooldown=0.7)


def primer(settings: Settings, writing: Writing, base: Base, trainer: Trainer) -> PromptedLm:
    """What a corpus's model starts from: a pass over written reviews that name their topics."""
    model, rng = LanguageModel(base, writing.rank, {}, trainer.device), random.Random(trainer.seed)
    files = sorted(WRITTEN.glob("*.txt"))
    rows = [line.split(" | ") for file in files for line in file.read_text("utf-8").splitlines()]
    labels = {side[0]: side for side in SIDES}
    lessons = [
        model.line(prompt(labels[initial], topic if rng.random() < WITH_TOPIC else ""), text)
        for initial, topic, text in rows
    ]
    tune(model, lessons, settings, trainer)
    no_topics = [{"": 1.0} for _ in SIDES]
    return PromptedLm(writing, base, model.weights(), Critic(list(SIDES)), no_topics, sketches([]))


def train(settings: Settings, data: Data, trainer: Trainer) -> PromptedLm:
    """Without a corpus, it makes the primer."""
    base = SMOL.unless(settings.base)
    writing = Writing(**settings.model_dump(include=set(Writing.model_fields)))
    if not data.train:
        return primer(settings, writing, base, trainer)
    weights = {}
    if settings.primed and base == SMOL:
        start = load_model(PRIMER)
        weights, writing = start.weights, writing.model_copy(update={"rank": start.writing.rank})
    model = LanguageModel(base, writing.rank, weights, trainer.device)
    critic, rng = Critic.of(data.train), random.Random(trainer.seed)
    labels, share = critic.labels, math.ceil(settings.lessons / len(critic.labels))
    taught = [
        clear_passages(data, critic, label, share, CLEAR, model, writing.longest, rng)[0]
        for label in range(len(labels))
    ]
    topics = list(map(topics_of, taught))
    lessons = [
        model.line(*lesson)
        for texts, label, own in zip(taught, labels, topics, strict=True)
        for lesson in islice(
            lessons_of(texts, label, own, rng), min(share, settings.most_passes * len(texts))
        )
    ]
    tune(model, lessons, settings, trainer)
    return PromptedLm(writing, base, model.weights(), critic, topics, sketches(chain(*taught)))
