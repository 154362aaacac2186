"""Training a reviser: its first lessons, its confidence, and how it adapts to a corpus."""

import json
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from senti.data.formats import numbered, read_lines
from senti.data.labels import two_sides
from senti.data.sentences import OPPOSITE, SIDES, Sentence
from senti.errors import SentiError
from senti.files import sha256
from senti.methods import ENGLISH
from senti.methods.reviser import LONGEST, Reviser
from senti.methods.reviser.lessons import (
    Lesson,
    as_typed,
    both_ways,
    film_lessons,
    judged,
    written_lessons,
    written_lines,
)
from senti.methods.reviser.search import Attempt
from senti.methods.reviser.settings import Settings
from senti.methods.reviser.surface import Surface, words
from senti.methods.reviser.tuning import tune
from senti.pretrained.bases import Base
from senti.pretrained.engine import Subwords
from senti.training.model_file import Tensors, load_model
from senti.training.trainer import Data, Trainer
from senti.wordlevel.classifier import Classifier

BART = Base("facebook/bart-base", "aadd2ab0ae0c8268c7c9693540e9904811f36177")
BART_WEIGHTS = "1bd3ac8e5b3ac71c77cf18fbcd8b113e0bfceced94c5cfbbb9a2b4bb4781190b"  # SHA-256
LONGEST_OPINION = 30  # words
DRAFTS_A_STEP = 100
GOOD_DRAFT, CLEAR_LABEL = 0.6, 0.8  # the least confidence, and probability under the classifier
PLAUSIBLE = 0.15  # under it, the critic overrules a label, which is often a whole review's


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


def unruly(earlier: Sequence[Lesson], rng: random.Random) -> list[Lesson]:
    """Pairs as untidy as real sentences, with enough earlier lessons that none is forgotten."""
    lessons = [*written_lessons(written_lines("unruly/*.txt"), rng)]
    lessons += [Lesson(attempt.rewrite, attempt.opinion) for attempt in judged("unruly/attempts")]
    return [as_typed(lesson, rng) for lesson in lessons] + repeated(earlier, lessons, rng, 0.25)


def repeated(
    earlier: Sequence[Lesson], new: Sequence[Lesson], rng: random.Random, share: float
) -> list[Lesson]:
    return rng.sample(earlier, min(math.ceil(share * len(new)), len(earlier)))


def teach(
    base: Base, settings: Settings, data: Data, trainer: Trainer
) -> tuple[Tensors, list[Lesson]]:
    """People's revisions of film reviews are real but rough, so the written pairs come last.

    Gives the adapter and the lessons that set its vocabulary.
    """
    weights: Tensors = {}
    rate = settings.learning_rate
    if settings.films:
        lessons = films(data, random.Random(f"films {trainer.seed}"))
        weights = tune(base, weights, lessons, settings, rate, trainer, "films")
    if settings.written_passes:
        lessons = written(data, settings.written_passes, random.Random(f"pairs {trainer.seed}"))
        weights = tune(base, weights, lessons, settings, rate, trainer, "pairs")
        last = unruly(lessons, random.Random(f"unruly {trainer.seed}"))
        weights = tune(base, weights, last, settings, rate / 2, trainer, "unruly pairs")
        lessons += last
    return weights, lessons


def started(settings: Settings, data: Data, trainer: Trainer) -> Reviser:
    """`english`, or else the base after its first lessons."""
    base = BART.unless(settings.base)
    if settings.teach or not is_bart_base(base):
        return taught(base, *teach(base, settings, data, trainer), settings)
    english = load_model(ENGLISH, "auto" if trainer.device.type == "cuda" else "cpu")
    settings = settings.model_copy(update={"rank": english.settings.rank})
    return replace(english, base=base, settings=settings)


def is_bart_base(base: Base) -> bool:
    if base == BART:
        return True
    config, weights = base.folder() / "config.json", base.folder() / "model.safetensors"
    if json.loads(config.read_bytes()).get("model_type") != "bart" or not weights.is_file():
        raise SentiError(f"a reviser's base must be a BART model in safetensors; {base} is not")
    return sha256(weights) == BART_WEIGHTS


def taught(base: Base, weights: Tensors, lessons: Sequence[Lesson], settings: Settings) -> Reviser:
    """Ordinary are the words that the base, or a written line with capitals, has in lower case."""
    spelt = [word for word in Subwords(base.folder()).word_starts() if len(word) > 4]
    lines = [line for line in written_lines() if not line.islower()]
    found = (word for text in (*spelt, *lines) for word in words(text) if word.islower())
    shortlist = sorted(new_subwords(base, lessons))
    return calibrated(Reviser(settings, base, weights, frozenset(found), shortlist, []))


def new_subwords(base: Base, lessons: Sequence[Lesson]) -> set[int]:
    """Those that a rewrite brings in, and all up to the labels' own.

    CTranslate2 looks a prefix up in the last batch's shortlist, so a label's place must not move.
    """
    subwords = Subwords(base.folder())
    found = set(range(max(subwords.numbers(" ".join(SIDES))) + 1))
    for text, _, to, rewrite in lessons:
        if to:
            found |= set(subwords.numbers(rewrite)) - set(subwords.numbers(text))
    return found


def calibrated(model: Reviser) -> Reviser:
    """Confidence is a logistic regression, fitted to judged attempts on sentences in no lesson."""
    evidence, good = [], []
    for to in SIDES:
        search, rows = model.search(to), [row for row in judged("calibration") if row.to == to]
        sources, texts = [row.source for row in rows], [row.rewrite for row in rows]
        likelihoods = model.engine.likelihoods(sources, search.prefix, texts)
        evidence += list(search.evidence(list(map(Attempt, sources, texts, likelihoods))))
        good += [row.opinion == to for row in rows]
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(evidence, good)
    model.calibration = fitted.coef_[0].round(4).tolist()
    return model


def drawn(sentences: Sequence[Sentence], most: int, rng: random.Random) -> list[Sentence]:
    """As many of one label as of the other, or the critic would find one opinion everywhere."""
    by_label: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        if 0 < len(Surface(sentence.text).plain) <= LONGEST:
            by_label.setdefault(sentence.label, []).append(sentence)
    each = min([max(most // 2, 1), *map(len, by_label.values())])
    return [sentence for own in by_label.values() for sentence in rng.sample(own, each)]


def corpus_lessons(
    model: Reviser, classifier: Classifier, sentences: Sequence[Sentence]
) -> list[Lesson]:
    """A draft that critic and classifier accept teaches both ways. One way ends in real text."""
    lessons = []
    for label, other, side in zip(model.labels, reversed(model.labels), SIDES, strict=True):
        search = model.search(OPPOSITE[side])
        surfaces = [Surface(s.text) for s in sentences if s.label == label]
        search.read(surface.plain for surface in surfaces)
        surfaces = [s for s in surfaces if search.known[s.plain][side] > PLAUSIBLE]
        rewrites = search.rewrites([surface.plain for surface in surfaces], model.settings.beams)
        drafts = [Sentence(s.edited(rewrites[s.plain].text), other) for s in surfaces]
        for surface, chance in zip(surfaces, classifier.judge(drafts)[0], strict=True):
            text, confidence = rewrites[surface.plain]
            if confidence > GOOD_DRAFT and chance > CLEAR_LABEL:
                lessons += both_ways(surface.plain, side, text.lower() if surface.lower else text)
            else:
                lessons.append(Lesson(surface.plain, side))
    return lessons


@dataclass
class Drafts:
    """Lessons that a checkpoint can hold."""

    lessons: list[Lesson] = field(default_factory=list)

    def state_dict(self) -> dict[str, Any]:
        return {"lessons": list(map(tuple, self.lessons))}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.lessons = [Lesson(*row) for row in state["lessons"]]


def worth(
    model: Reviser, start: Reviser, classifier: Classifier, sentences: Sequence[Sentence]
) -> float:
    """Good rewrites less bad ones, in percent, by the classifier and the critic of `start`."""
    rewrites = [s for s in model.flip(sentences) if s.text != s.source]
    search, plain = start.search(SIDES[0]), [Surface(s.text).plain for s in rewrites]
    search.read(plain)
    sound = [max(search.known[text]["wrong"], search.known[text]["mixed"]) < 0.5 for text in plain]
    good = np.logical_and(sound, classifier.judge(rewrites)[1].numpy()).sum()
    return float(100 * (good - (len(rewrites) - good)) / max(len(sentences), 1))


def adapted(start: Reviser, data: Data, trainer: Trainer) -> Reviser:
    """`start` after one round on its own best drafts, if that wins on validation sentences."""
    settings, rng = start.settings, random.Random(f"corpus {trainer.seed}")
    classifier = Classifier.load(data.files["classifier"])
    sentences, drafts = drawn(data.train, settings.sentences, rng), Drafts()
    steps = math.ceil(len(sentences) / DRAFTS_A_STEP)
    for step in trainer.steps("drafts", steps, drafts=drafts):
        first = step * DRAFTS_A_STEP
        drafts.lessons += corpus_lessons(
            start, classifier, sentences[first : first + DRAFTS_A_STEP]
        )

    # A corpus shows nothing neutral, mixed or wrong, so the first lessons are repeated beside it.
    earlier = unruly(written(data, 1, rng), rng) if settings.written_passes else films(data, rng)
    lessons = drafts.lessons + repeated(earlier, drafts.lessons, rng, 0.5)
    weights = tune(
        start.base, start.weights, lessons, settings, settings.adaptation_rate, trainer, "adapting"
    )
    shortlist = sorted(new_subwords(start.base, lessons).union(start.shortlist))
    model = calibrated(replace(start, weights=weights, shortlist=shortlist))

    valid = drawn(data.valid, settings.validation_sentences, rng)
    before, after = (worth(candidate, start, classifier, valid) for candidate in (start, model))
    trainer.record(valid_before=before, valid_after=after)
    trainer.extend_curve("kept the adaptation" if after > before else "dropped the adaptation")
    return model if after > before else start


def train(settings: Settings, data: Data, trainer: Trainer) -> Reviser:
    found = {sentence.label for sentence in data.train} or set(SIDES)
    if not (labels := two_sides(found)):
        raise SentiError(
            f"a reviser knows negative and positive only, not {', '.join(sorted(found))}"
        )
    start = started(settings, data, trainer)
    start.labels = labels
    return adapted(start, data, trainer) if settings.sentences else start
