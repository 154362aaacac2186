"""Rebuilds what the judges ship: the reader's adapter, and the calibration."""

import csv
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import regex
import torch
import transformers
import yaml
from safetensors.torch import save
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from senti.data.sentences import OPPOSITE, SIDES
from senti.files import write
from senti.judges import panel
from senti.judges.panel import HEADS, ROBERTA
from senti.judges.spelling import normal_form, readable
from senti.judges.validation import GOOD_RATING, as_sentences, read_ratings
from senti.pretrained.adapters import adapted, adapter_weights, pretrained
from senti.pretrained.bases import Base
from senti.training.devices import CPU, mixed_precision, working_dtype

STARS = Base(
    "nlptown/bert-base-multilingual-uncased-sentiment", "8f6f4e3a8f70be4b65d3a4a8762b6d781cda240d"
)
SENTIMENT = Base(
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "714eb0fa89d2f80546fda750413ed43d93601a13",
)
RANK = 16
BATCH = 32
RATE = 6e-4
FROZEN_LAYERS = 4
FINDINGS = {  # from which each rating is predicted
    "grammar": ["acceptable", "rated_grammar"],
    "content": ["cosine", "unrelated", "rated_grammar"],
    "sentiment": ["leaning", "rated_label"],
}
CONTRAST = regex.compile(r"\b(?:but|though|although|however|except|yet|until|while)\b")


class Lesson(NamedTuple):
    text: str
    targets: dict[str, float]  # for some of the reader's heads, from 0 to 1


def holding(*labels: str) -> dict[str, float]:
    return {f"holds_{label}": float(label in labels) for label in SIDES}


@torch.no_grad()
def classify(teacher: Base, texts: Sequence[str]) -> Tensor:
    """Logits (texts, classes)."""
    model = pretrained(transformers.AutoModelForSequenceClassification, teacher)
    tokeniser, logits = pretrained(transformers.AutoTokenizer, teacher), dict[str, Tensor]()
    distinct = sorted(dict.fromkeys(texts), key=len)
    with mixed_precision(CPU):
        for first in tqdm(range(0, len(distinct), BATCH), teacher.name, mininterval=10):
            batch = distinct[first : first + BATCH]
            tokens = tokeniser(batch, padding=True, return_tensors="pt")
            logits.update(zip(batch, model(**tokens).logits.float(), strict=True))
    return torch.stack([logits[text] for text in texts])


def leanings(texts: Sequence[str]) -> dict[str, float]:
    """How positive two teachers find each text, from 0 to 1."""
    spelt = [readable(text) for text in texts]
    stars = classify(STARS, spelt).softmax(1) @ torch.linspace(0, 1, 5)
    margin = classify(SENTIMENT, spelt) @ torch.tensor([-1.0, 1.0])
    return dict(zip(texts, ((stars + (margin / 3).sigmoid()) / 2).tolist(), strict=True))


class Composer:
    """Makes sentences whose opinions are known, from invented phrases and from real clauses."""

    def __init__(self, real: dict[str, list[str]], rng: random.Random) -> None:
        self.phrases = yaml.safe_load(Path(__file__).with_name("phrases.yaml").read_text("utf-8"))
        self.real = real
        self.rng = rng

    def pick(self, choices: str) -> str:
        return self.rng.choice(choices.split("|"))

    def quality(self, topic: dict[str, str], label: str) -> str:
        words = topic if self.rng.random() < 0.7 else self.phrases["adjectives"]
        adverb = self.pick(self.phrases["adverbs"]) if self.rng.random() < 0.25 else ""
        return f"{adverb} {self.pick(words[label])}"

    def noun_phrase(self, label: str) -> str:
        return f"{self.pick(self.phrases['adjectives'][label])} {self.pick(self.phrases['nouns'])}"

    def description(self, *labels: str) -> str:
        """One subject, with a quality for each label."""
        topic = self.rng.choice(self.phrases["topics"])
        denied = len(set(labels)) == 1 and self.rng.random() < 0.2
        *first, last = (self.quality(topic, OPPOSITE[one] if denied else one) for one in labels)
        link = self.pick("and|or" if denied else "and" if len(set(labels)) == 1 else "and|and|but")
        qualities = f"{' , '.join(first)} {link} {last}" if first else last
        if denied:
            qualities = f"not {qualities}"
        return f"{self.pick(topic['subjects'])} {qualities}"

    def nonsense(self) -> str:
        """A subject with a quality that belongs to another topic."""
        topic, other = self.rng.sample(self.phrases["topics"], 2)
        return f"{self.pick(topic['subjects'])} {self.pick(other[self.rng.choice(SIDES)])}"

    def clause(self, label: str) -> str:
        if self.rng.random() < 0.4:
            return self.rng.choice(self.real[label])
        if label == "neutral" or self.rng.random() < 0.45:
            return self.pick(self.phrases["clauses"][label])
        return self.description(label)

    def sentence(self) -> Lesson:
        count = self.rng.choices([1, 2, 3], [2, 7, 1])[0]
        kind = self.rng.choices(["qualities", "list", "clauses"], [2.5, 1, 6.5])[0]
        labels = self.rng.choices(SIDES, k=count)
        if kind == "qualities":
            text = self.description(*labels)
        elif kind == "list":
            text = self.pick(" , | and ").join(map(self.noun_phrase, labels))
        else:
            labels = [self.rng.choices([label, "neutral"], [3, 1])[0] for label in labels]
            text = self.pick(" , and | and | , but | but | , | . ").join(map(self.clause, labels))
        return Lesson(text + self.pick(" .| .| !"), holding(*labels))

    def corrupted(self, text: str, other: str) -> str:
        """`text` with one fault of the kinds that rewriters make."""
        words, others = normal_form(text).split(), normal_form(other).split()
        at = self.rng.randrange(1, len(words) - 1)
        before, word, after = words[:at], words[at], words[at + 1 :]
        opinion = self.pick(self.phrases["adjectives"][self.rng.choice(SIDES)])
        stray = self.rng.choice([opinion, self.pick("not|never|no|best|worst|love")])
        faults = [
            [*before, self.rng.choice(others), *after],
            [*before, stray, *after],
            [*before, word, stray, *after],
            [*before, *self.rng.choices(others, k=2), word, *after],
            [*before[:-1], word, before[-1], *after],
            [*before, word, self.pick("|and"), word, *after],
            [*before[:-1], *after],
            [*before, *others[self.rng.randrange(1, len(others) - 1) :]],
            [stray, *words],
            self.rng.sample(words, len(words)),
        ]
        return " ".join(self.rng.choice(faults))


def lessons(cola: pd.DataFrame, amazon: pd.DataFrame, rng: random.Random) -> Iterator[Lesson]:
    """`cola` has `text` and `acceptable`; `amazon` is from `read_ratings`."""
    plain = [text for text in cola.text[cola.acceptable == 1] if 4 <= len(text.split()) <= 9][::4]
    reviews = sorted({*amazon.source, *amazon.text[amazon.rated_grammar == 5]})
    reviews = [text for text in reviews if 4 <= len(text.split()) <= 20]
    leaning = leanings(sorted({*plain, *amazon.source, *amazon.text}))

    for row in cola.itertuples():
        yield Lesson(row.text, {"acceptable": row.acceptable})
    for row in amazon.itertuples():
        rated = {
            "rated_grammar": (row.rated_grammar - 1) / 4,
            f"rated_{row.label}": (row.rated_sentiment - 1) / 4,
            "leaning": leaning[row.text],
        }
        yield from [Lesson(row.text, rated)] * 2

    simple = [text for text in reviews if len(text.split()) <= 14 and not CONTRAST.search(text)]
    real = {
        "negative": [text for text in simple if leaning[text] < 0.13],
        "positive": [text for text in simple if leaning[text] > 0.88],
        "neutral": [text for text in plain if 0.35 < leaning[text] < 0.75],
    }
    composer = Composer({key: [text.rstrip(" .!") for text in real[key]] for key in real}, rng)
    composed = [composer.sentence() for _ in range(6000)]
    leaning |= leanings([lesson.text for lesson in composed[:2000]])
    sound = []
    for text, targets in composed:
        if text in leaning:
            targets["leaning"] = leaning[text]
        if not (targets["holds_negative"] and targets["holds_positive"]):
            targets["intact"] = 1
            sound.append(text)
        yield Lesson(text, targets)

    sound = [text for text in sound if 4 <= len(text.split()) <= 16]
    for text in reviews + rng.sample(sound, len(sound) // 2):
        yield Lesson(composer.corrupted(text, rng.choice(reviews)), {"intact": 0})
    for text in reviews:
        yield Lesson(text, {"intact": 1, "leaning": leaning[text]})
    for _ in range(400):
        yield Lesson(composer.nonsense(), {"intact": 0})


class Reader(nn.Module):
    """RoBERTa with an adapter, and a logit for each of `HEADS`. `panel.read` runs a trained one."""

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.tokeniser = pretrained(transformers.AutoTokenizer, ROBERTA)
        base = pretrained(transformers.AutoModel, ROBERTA, add_pooling_layer=False, **options)
        self.encoder = adapted(base, RANK)
        self.heads = nn.Linear(base.config.hidden_size, len(HEADS))

    def forward(self, **tokens: Tensor) -> Tensor:
        """Tokens (texts, length) to logits (texts, heads)."""
        states, mask = self.encoder(**tokens).last_hidden_state, tokens["attention_mask"][..., None]
        return self.heads((states.float() * mask).sum(1) / mask.sum(1))


def train_reader(taught: Sequence[Lesson], rng: random.Random) -> Reader:
    """One pass over the lessons, each head learning from those that have a target for it."""
    with mixed_precision(CPU):
        dtype = working_dtype(CPU)
    reader = Reader(dtype=dtype, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0).train()
    reader.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
    texts = [readable(lesson.text) for lesson in taught]
    targets = torch.tensor([[lesson.targets.get(h, np.nan) for h in HEADS] for lesson in taught])
    lengths = [len(ids) + 4 * rng.random() for ids in reader.tokeniser(texts).input_ids]
    batches = list(torch.tensor(lengths).argsort().split(BATCH))
    rng.shuffle(batches)
    optimiser = torch.optim.AdamW([p for p in reader.parameters() if p.requires_grad], RATE)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, 40, len(batches))
    for rows in tqdm(batches, "Teaching the reader", mininterval=10):
        tokens = reader.tokeniser([texts[row] for row in rows], padding=True, return_tensors="pt")
        with mixed_precision(CPU):
            logits = reader(**tokens).float()
        known = ~targets[rows].isnan()
        binary_cross_entropy_with_logits(logits[known], targets[rows][known]).backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    return reader


def save_reader(reader: Reader, folder: Path) -> None:
    frozen = tuple(f".layer.{number}." for number in range(FROZEN_LAYERS))
    weights = {
        name: weight
        for name, weight in adapter_weights(reader.encoder).items()
        if not any(layer in name for layer in frozen)
    }
    content = save(weights | reader.heads.state_dict(), {"format": str(panel.FORMAT)})
    write(folder / panel.READER_FILE, content)


def calibrate(ratings: pd.DataFrame, folder: Path) -> None:
    """Fits the chance of each good rating to the findings of the reader in `folder`."""
    ratings = ratings[ratings.split == "chosen_on"]
    found, aspects = panel.evidence(as_sentences(ratings), folder), {}
    for aspect, names in FINDINGS.items():
        good = ratings[f"rated_{aspect}"] >= GOOD_RATING
        model = LogisticRegression(C=10, max_iter=1000).fit(found[names].astype(float), good)
        weights = np.round([*model.intercept_, *model.coef_[0]], 4).tolist()
        aspects[aspect] = dict(zip(["intercept", *names], weights, strict=True))
    stored = {"format": panel.FORMAT, "aspects": aspects}
    write(folder / panel.CALIBRATION_FILE, json.dumps(stored, indent=2) + "\n")


def rebuild(cola: Path, amazon: Path, yelp: Path, folder: Path) -> None:
    """Writes both of the judges' files, from CoLA's training set and Li et al.'s ratings."""
    columns = ["origin", "acceptable", "mark", "text"]
    examples = pd.read_csv(cola, sep="\t", names=columns, quoting=csv.QUOTE_NONE)
    rng = random.Random(0)
    torch.manual_seed(0)
    save_reader(train_reader(list(lessons(examples, read_ratings(amazon), rng)), rng), folder)
    calibrate(read_ratings(yelp), folder)
