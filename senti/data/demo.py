"""The built-in corpus: reviews from a small grammar with millions of sentences.

Each noun takes only the opinions of its own kind, some opinions are negated, and one sentence in
twenty has no opinion, so that there is something for every model and the filter to learn.
"""

import random
from collections.abc import Iterator

from senti.data.sentences import Sentence

LABELS = ("negative", "positive")
TOPICS = {  # nouns: opposite adjectives, the negative first
    "soup pasta curry bread salad pie coffee stew risotto omelette": (
        "bland/tasty stale/fresh soggy/crisp greasy/light revolting/delicious burnt/tender"
    ),
    "waiter chef owner barista host driver cashier guide porter manager": (
        "rude/polite cold/warm careless/attentive grumpy/cheerful useless/helpful slow/quick"
    ),
    "room terrace lobby garden kitchen balcony hall courtyard pool library": (
        "dirty/spotless cramped/roomy noisy/peaceful gloomy/bright shabby/elegant damp/cosy"
    ),
    "kettle lamp radio camera heater printer speaker charger blender watch": (
        "flimsy/sturdy faulty/reliable clumsy/handy overpriced/affordable ugly/sleek weak/powerful"
    ),
    "film concert play story ending tour lecture parade quiz ballet": (
        "dull/gripping silly/clever tedious/lively predictable/surprising muddled/clear flat/moving"
    ),
}
VERBS = "hated/loved disliked/enjoyed regretted/admired criticised/praised"
VERDICTS = "never/gladly hardly/surely"
PEOPLE = "i|we|my aunt|my brother|our neighbour|the children|my friend|both of us|our guests"
SETTINGS = (
    "on monday|on friday|last night|this morning|in spring|in winter|after work|at noon|"
    "near the harbour|by the station|in the old town|during our stay|at the weekend|once again"
)
DEGREES = "very|really|rather|quite|so|truly|simply|always"
PATTERNS = (
    "the {noun} was {degree} {first} {setting} .",
    "{setting} the {noun} was {first} and {second} .",
    "{person} found the {noun} {degree} {first} .",
    "{person} {verb} the {first} {noun} {setting} .",
    "{person} said the {noun} was not {opposite} {setting} .",
    "the {noun} was {first} , and the {other_noun} was {degree} {other} .",
    "what a {first} {noun} {person} got {setting} !",
    "{first} {noun} , so {person} would {verdict} come back .",
    "{setting} {person} {verb} the {noun} and the {other} {other_noun} .",
)
NO_OPINION = "{person} saw the {noun} {setting} ."


def opposites(rng: random.Random) -> list[str]:
    """One sentence in its negative and its positive form."""
    (nouns, opinions), (other_nouns, other_opinions) = rng.sample(list(TOPICS.items()), 2)
    first, second = rng.sample(opinions.split(), 2)
    shared = {
        "noun": rng.choice(nouns.split()),
        "other_noun": rng.choice(other_nouns.split()),
        "person": rng.choice(PEOPLE.split("|")),
        "setting": rng.choice(SETTINGS.split("|")),
        "degree": rng.choice(DEGREES.split("|")),
    }
    paired = {
        "first": first.split("/"),
        "second": second.split("/"),
        "opposite": first.split("/")[::-1],
        "other": rng.choice(other_opinions.split()).split("/"),
        "verb": rng.choice(VERBS.split()).split("/"),
        "verdict": rng.choice(VERDICTS.split()).split("/"),
    }
    pattern = NO_OPINION if rng.random() < 0.05 else rng.choice(PATTERNS)
    return [pattern.format(**shared, **{k: v[side] for k, v in paired.items()}) for side in (0, 1)]


def demo_sentences(count: int) -> Iterator[Sentence]:
    rng = random.Random(0)
    for _ in range(count):
        forms, side = opposites(rng), rng.randrange(2)
        yield Sentence(forms[side], LABELS[side], references=[forms[1 - side]])
