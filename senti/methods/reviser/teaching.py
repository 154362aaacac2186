"""Teaching a base model to revise, before it meets any corpus."""

import random

from senti.data.formats import numbered, read_lines
from senti.methods.reviser.lessons import (
    Lesson,
    as_typed,
    film_lessons,
    judged,
    written_lessons,
    written_lines,
)
from senti.methods.reviser.settings import Settings
from senti.methods.reviser.surface import Surface
from senti.methods.reviser.tuning import tune
from senti.pretrained.bases import Base
from senti.training.model_file import Tensors
from senti.training.trainer import Data, Trainer

LONGEST_OPINION = 30  # words


def films(data: Data, rng: random.Random) -> list[Lesson]:
    lessons = film_lessons(data.files["films"], data.files["revised_films"])
    return [as_typed(lesson, rng) for lesson in lessons]


def written(data: Data, passes: int, rng: random.Random) -> list[Lesson]:
    """Each pass has its own slips and spoilt texts. Attempts and real opinions teach the critic."""
    opinions = [Lesson(attempt.rewrite, attempt.opinion) for attempt in judged("attempts")]
    if path := data.files.get("opinions"):
        real = (s for line in read_lines(path, "utf-8") if line for s in numbered(line))
        short = (s for s in real if 1 < len(s.text.split()) <= LONGEST_OPINION)
        opinions += [Lesson(Surface(s.text).plain, s.label) for s in short]
    return [
        as_typed(lesson, rng)
        for _ in range(passes)
        for lesson in (*written_lessons(written_lines(), rng), *opinions)
    ]


def teach(base: Base, settings: Settings, data: Data, trainer: Trainer) -> Tensors:
    """People's revisions of film reviews are real but rough, so the written pairs come last."""
    weights: Tensors = {}
    rate = settings.learning_rate
    if settings.films:
        lessons = films(data, random.Random(f"films {trainer.seed}"))
        weights = tune(base, weights, lessons, settings, rate, trainer, "films")
    if settings.written_passes:
        lessons = written(data, settings.written_passes, random.Random(f"pairs {trainer.seed}"))
        weights = tune(base, weights, lessons, settings, rate, trainer, "pairs")
    return weights
