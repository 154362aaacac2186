"""From labelled reviews to the new rows that are worth adding, and the gain that they bring."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ctranslate2 import get_cuda_device_count

from senti.augmenting import choice
from senti.augmenting.choice import NOTHING, Gain, Mix, Stock
from senti.augmenting.language import mostly_english
from senti.augmenting.making import Turner, Workshop, altered, samples, within
from senti.data.inspection import MOST_LABELS
from senti.data.labels import two_sides
from senti.data.privacy import digest
from senti.data.sentences import Sentence
from senti.data.settings import Split
from senti.errors import SentiError
from senti.methods import ENGLISH
from senti.pretrained import critic
from senti.training.model_file import load_model

log = logging.getLogger(__name__)
FEWEST_REVIEWS = 20  # different ones, of each label
SAMPLES = 250  # of each label
REWRITTEN_CHARACTERS = 300_000
PRETRAINED_LESSONS, WORD_LEVEL_LESSONS = 60_000, 300_000  # characters that a model learns from
SETTINGS: dict[str, dict[str, Any]] = {
    "prompted_lm": {
        "lessons": 480,
        "longest": 40,
        # A classifier gains from rare words, so these are less cautious than the defaults.
        "careful_share": 0.06,
        "unlikely_share": 0,
        "least_confidence": 0.8,
    },
    "rnnlm": {"hidden_size": 128, "shared_epochs": 6, "epochs": 4, "batch_size": 32},
    "editor": {"filler_size": 96, "dropout": 0.25, "epochs": 6, "margin": 2, "edit_cost": 4},
}
SHORT_SENTENCE, FEWEST_SHORT = 25, 5  # words that fit prompted_lm's `longest`; such, of a label
Say = Callable[[Iterable[str]], None]


class Outcome(NamedTuple):
    new: list[tuple[Sentence, Sentence | None]]  # each with its source
    mix: Mix
    gain: Gain | None  # None if too few rows could be held out
    stock: Stock
    lessons: list[Sentence]  # that the generator learned from

    def verdict(self) -> str:
        if self.mix == NOTHING:
            return "There is no gain: on validation rows, no mix of new rows clearly helped."
        if not self.gain:
            return "The gain is unknown: too few rows are new to the models to measure it."
        rows, before, after, low, high = self.gain
        figures = (
            f"On {rows:,} rows that neither the models nor the choice saw, macro-F1 of TF-IDF with "
            f"class weights went from {before:.1f} to {after:.1f}: {after - before:+.1f} "
            f"(95% interval {low:+.1f} to {high:+.1f})."
        )
        if high < 0:
            return f"{figures} There is no gain but a loss, so the new rows were left out."
        if after <= before:
            return f"{figures} There is no gain on these rows."
        return figures if low > 0 else f"{figures} No gain is proven: it could be chance."


@dataclass
class Models:
    """Where the new rows come from. A model that is not given is trained on `Parts.train`."""

    folder: Path
    seed: int = 0
    device: str = "cpu"
    code: str = ""  # a fingerprint: models in the folder that have it are kept
    turner: Turner | None = None
    generator: Any = None
    pretrained: bool = True  # false if a given model is of the word-level kind
    used_in: Callable[[Sentence], Split | None] = lambda _: None

    def stock(self, reviews: list[Sentence], lessons: list[Sentence], in_english: bool) -> Stock:
        labels = sorted({review.label for review in reviews})
        workshop = Workshop(self.folder, lessons, SETTINGS, self.seed, self.device, self.code)
        turner = self.turner
        if not turner and in_english and two_sides(labels):
            turner = Turner(english(labels, self.device))
        # In this order, whatever has to be fetched is fetched before any long work.
        generated = self.generated(workshop, labels, in_english)
        turner = turner or Turner(workshop.model("editor"))
        return Stock(turner.turned(within(reviews, REWRITTEN_CHARACTERS)), generated)

    def generated(self, workshop: Workshop, labels: list[str], in_english: bool) -> list[Sentence]:
        if in_english and not self.generator and (label := long_winded(workshop, labels)):
            log.warning(
                "No rows are generated: the %s reviews have hardly a sentence of up to %d words "
                "for the generator to learn from.",
                label,
                SHORT_SENTENCE,
            )
            return []
        generator = self.generator or workshop.model("prompted_lm" if in_english else "rnnlm")
        return samples(generator, labels, SAMPLES, self.seed)


def long_winded(workshop: Workshop, labels: Sequence[str]) -> str | None:
    """A label with too few sentences that `prompted_lm` can learn from."""
    short = Counter(
        review.label
        for review, own in workshop.public.items()
        for text in own
        if len(text.split()) <= SHORT_SENTENCE
    )
    return next((label for label in labels if short[label] < FEWEST_SHORT), None)


def english(labels: Sequence[str], device: str) -> Any:
    """The shipped rewriter, under the user's names for the two sides."""
    on_gpu = device != "cpu" and get_cuda_device_count()
    model = load_model(ENGLISH, device) if on_gpu else critic.english()
    return altered(model, labels=two_sides(labels))


def lessons_from(train: Sequence[Sentence], characters: int) -> list[Sentence]:
    """Each label has an equal share of the characters."""
    labels, lessons = sorted({review.label for review in train}), []
    for label in labels:
        if not (own := within((r for r in train if r.label == label), characters // len(labels))):
            raise SentiError(f"the {label} reviews are too long for senti's models")
        lessons += own
    return lessons


def without_repeats(stock: Stock, reviews: Iterable[Sentence]) -> Stock:
    """A new row repeats neither a real one nor another new one."""
    seen = {digest(review.text) for review in reviews} | {digest("")}

    def is_new(row: Sentence) -> bool:
        size = len(seen)
        seen.add(digest(row.text))
        return len(seen) > size

    rewrites = {source: row for source, row in stock.rewrites.items() if is_new(row)}
    return Stock(rewrites, list(filter(is_new, stock.samples)))


def check_enough(reviews: Sequence[Sentence]) -> None:
    counts = Counter(review.label for review in reviews)
    if not 2 <= len(counts) <= MOST_LABELS:
        raise SentiError(f"augmenting needs 2 to {MOST_LABELS} labels, and there are {len(counts)}")
    label, count = counts.most_common()[-1]
    if count < FEWEST_REVIEWS:
        raise SentiError(
            f"too few reviews to augment: {label} has {count} different ones, "
            f"and each label needs {FEWEST_REVIEWS}"
        )


def new_rows(given: Iterable[Sentence], models: Models, say: Say = lambda _: None) -> Outcome:
    check_enough(reviews := choice.distinct(given))
    parts = choice.split(reviews, models.used_in)
    in_english = mostly_english(reviews)
    suits = in_english and models.pretrained and two_sides({review.label for review in reviews})
    train, valid, test = map(len, parts)
    say(
        [
            f"Of the different reviews, {train:,} are for the models, {valid:,} for the choice of "
            f"new rows and {test:,} for the test. This takes some minutes."
        ]
    )
    if not suits:
        say(
            [
                "Expect little: senti is at its best on English that is negative or positive, "
                "and with its pretrained models."
            ]
        )
    lessons = lessons_from(parts.train, PRETRAINED_LESSONS if in_english else WORD_LEVEL_LESSONS)
    stock = without_repeats(models.stock(reviews, lessons, in_english), reviews)
    mix = choice.chosen_mix(stock, parts, choice.usual_mix(reviews) if suits else NOTHING)
    gain = choice.gain(stock, parts, mix)
    new = [] if gain and gain.high < 0 else stock.rows(mix, reviews)
    return Outcome(new, mix, gain, stock, lessons)
