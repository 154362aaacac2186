"""results/augmentation.csv: what each kind of new row is worth to two classifiers."""

import json
import logging
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score

from senti import methods
from senti.augmenting import adding, choice
from senti.augmenting.making import Turner, Workshop, samples
from senti.data.reviews import read_reviews
from senti.data.sentences import OPPOSITE, SIDES, Sentence, read_sentences, write_sentences
from senti.data.settings import Reading
from senti.errors import SentiError
from senti.files import atomic, write
from senti.pretrained.adapters import pretrained
from senti.pretrained.bases import Base
from senti.training.devices import CPU, mixed_precision
from senti.training.job import torch_borrowed

log = logging.getLogger(__name__)
ENCODER = Base(
    "sentence-transformers/paraphrase-MiniLM-L6-v2", "c9a2bfebc254878aee8c3aca9e6844d5bbb102d1"
)
ENCODED_SUBWORDS, ENCODER_BATCH = 128, 32  # of a text, as the encoder was trained; texts
EDA_COPIES, EDA_SHARE = 4, 0.1  # for each row; of its words that are touched
UNWEIGHTED = {"nothing": "class_weights", "augment_unweighted": "augment"}  # and with whose rows
Rows = list[Sentence]


@dataclass
class Encoder:
    """Frozen, so each text is read once."""

    known: dict[str, np.ndarray] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.model = pretrained(transformers.AutoModel, ENCODER)
        self.tokeniser = pretrained(transformers.AutoTokenizer, ENCODER)

    @torch.no_grad()
    def __call__(self, rows: Sequence[Sentence]) -> np.ndarray:
        """The mean of each text's states, at unit length (rows, 384)."""
        new = sorted({row.text for row in rows} - self.known.keys(), key=lambda t: (len(t), t))
        options = {"truncation": True, "max_length": ENCODED_SUBWORDS, "pad_to_multiple_of": 8}
        for first in range(0, len(new), ENCODER_BATCH):
            texts = new[first : first + ENCODER_BATCH]
            tokens = self.tokeniser(texts, padding=True, return_tensors="pt", **options)
            with mixed_precision(CPU):
                states = self.model(**tokens).last_hidden_state.float()
            sums = (states * tokens["attention_mask"].unsqueeze(2)).sum(1)
            self.known.update(zip(texts, torch.nn.functional.normalize(sums).numpy(), strict=True))
        return np.stack([self.known[row.text] for row in rows])


def noised(text: str, rng: random.Random) -> str:
    """One of EDA's operations (Wei and Zou 2019), but without a thesaurus."""
    words = text.split()
    operation = rng.choice(["swap", "insert", "delete"])
    for _ in range(max(1, round(EDA_SHARE * len(words)))):
        here, there = rng.randrange(len(words)), rng.randrange(len(words))
        if operation == "swap":
            words[here], words[there] = words[there], words[here]
        elif operation == "insert":
            words.insert(here, words[there])
        elif len(words) > 1:
            del words[here]
    return " ".join(words)


def eda(rows: Rows, seed: int) -> Rows:
    rng = random.Random(seed)
    return [Sentence(noised(row.text, rng), row.label) for row in rows for _ in range(EDA_COPIES)]


def revisions_of(originals: Rows, revised: Rows) -> dict[Sentence, Sentence]:
    """The files are in different orders, so texts are matched by their shared pairs of words."""
    pairs = TfidfVectorizer(ngram_range=(2, 2))
    before = pairs.fit_transform(row.text for row in originals)
    likeness = (before @ pairs.transform(row.text for row in revised).T).toarray()
    likeness[np.equal.outer([r.label for r in originals], [r.label for r in revised])] = -1
    matches = zip(*linear_sum_assignment(likeness, maximize=True), strict=True)
    return {originals[old]: revised[new] for old, new in matches if likeness[old, new] > 0}


def first_of_each(rows: Rows, sizes: Mapping[str, int]) -> Rows:
    return [row for label, n in sizes.items() for row in [r for r in rows if r.label == label][:n]]


def read(path: Path) -> Rows:
    is_table = path.suffix != ".jsonl"
    rows = read_reviews(path, Reading()).labelled if is_table else read_sentences(path)
    return [Sentence(row.text, row.label) for row in rows]


def drawn(files: Mapping[str, Path], sizes: Mapping[str, int], seed: int) -> dict[str, Rows]:
    """The draw as `real`, its ceiling, and its test sets."""
    pool = choice.distinct(read(files["train"]))
    random.Random(seed).shuffle(pool)
    real = first_of_each(pool, sizes)
    if Counter(row.label for row in real) != Counter(sizes) or set(sizes) != set(SIDES):
        raise SentiError(f"{files['train']} cannot give a draw of {dict(sizes)}")
    taken = set(real)
    rest = [row for row in pool if row not in taken]
    if "revisions" not in files:
        most_added = {label: sizes[OPPOSITE[label]] + adding.SAMPLES for label in sizes}
        more = first_of_each(rest, most_added)
        return {"real": real, "more_real": more, "original": read(files["test"])}
    revisions = revisions_of(read(files["train"]), read(files["revisions"]))
    found = {"real": real, "human": [revisions[row] for row in real if row in revisions]}
    if "test" in files:
        return found | {"original": read(files["test"]), "revised": read(files["revised_test"])}
    return found | {"original": rest, "revised": [revisions[r] for r in rest if r in revisions]}


def held_out(draw: Mapping[str, Rows]) -> dict[str, Rows]:
    return {name: draw[name] for name in ("original", "revised") if name in draw}


def write_shared(
    files: Mapping[str, Path], output: Path, sizes: Mapping[str, int], draws: Sequence[int]
) -> None:
    """What depends on no draw: `english`'s rewrite of a sentence, and a test text's encoding."""
    turner, encoder = Turner(adding.english(SIDES, "cpu")), Encoder()
    for seed in draws:
        draw = drawn(files, sizes, seed)
        turner.turned(draw["real"])
        with torch_borrowed(CPU, threads=1):
            encoder([row for rows in held_out(draw).values() for row in rows])
    texts = json.dumps({"rewrites": list(turner.known.items()), "encoded": list(encoder.known)})
    with atomic(output) as file:
        vectors = np.stack(list(encoder.known.values()))
        np.savez(file, texts=np.frombuffer(texts.encode(), np.uint8), vectors=vectors)


@dataclass
class Additions:
    """The rows that each system adds to one draw. No model sees anything but that draw."""

    draw: Mapping[str, Rows]
    models: adding.Models
    settings: Mapping[str, Mapping[str, Any]]  # by method

    @cached_property
    def augmented(self) -> adding.Outcome:
        outcome = adding.new_rows(self.draw["real"], self.models)
        log.info("augment chose %s. %s", outcome.mix, outcome.verdict())
        return outcome

    def trained(self, method: str) -> Rows:
        real, models, settings = self.draw["real"], self.models, dict(self.settings)
        lessons = real
        if methods.settings_class(method).starts_from == "prompted_lm":  # the one of `augment`
            lessons = self.augmented.lessons
            settings["prompted_lm"] = adding.SETTINGS["prompted_lm"]
        model = Workshop(models.folder, lessons, settings, models.seed, code=models.code).model(
            method
        )
        if hasattr(model, "rewrite"):
            return list(Turner(model).turned(real).values())
        return samples(model, SIDES, adding.SAMPLES, models.seed)

    def of(self, system: str) -> Rows | None:
        """None where the setting has no such rows."""
        match system:
            case "class_weights":
                return []
            case "eda":
                return eda(self.draw["real"], self.models.seed)
            case "english" if self.models.turner:
                return list(self.models.turner.turned(self.draw["real"]).values())
            case "prompted_lm":
                return list(self.augmented.stock.samples)
            case "augment":
                return [row for row, _ in self.augmented.new]
            case "more_real" | "human":
                return self.draw.get(system)
        return self.trained(system)


def weightings(name: str, test: Rows, sizes: Mapping[str, int]) -> dict[str, list[float]]:
    """An uneven draw is tested at its own odds too: by weights, which waste no test row."""
    found, counts = {name: [1.0] * len(test)}, Counter(row.label for row in test)
    if len(set(sizes.values())) > 1:
        found = {"uneven": [sizes[row.label] / counts[row.label] for row in test]} | found
    return found


def measured(
    train: Rows,
    tests: Mapping[str, Rows],
    sizes: Mapping[str, int],
    weights: bool,
    encoder: Encoder,
) -> Iterator[dict[str, Any]]:
    words = choice.tfidf().fit(row.text for row in train)
    readers: dict[str, Callable[[Rows], Any]] = {
        "tfidf": lambda rows: words.transform(row.text for row in rows),
        "encoder": encoder,
    }
    for classifier, features in readers.items():
        model = choice.regression(features(train), train, weights)
        for name, rows in tests.items():
            labels = [row.label for row in rows], model.predict(features(rows))
            for test, counts in weightings(name, rows, sizes).items():
                values = {
                    "macro_f1": f1_score(*labels, average="macro", sample_weight=counts),
                    "accuracy": accuracy_score(*labels, sample_weight=counts),
                }
                for metric, value in values.items():
                    place = {"classifier": classifier, "test": test, "metric": metric}
                    yield place | {"value": 100 * float(value)}


def write_draw(
    files: Mapping[str, Path],
    output: Path,
    sizes: Mapping[str, int],
    seed: int,
    rows: Sequence[str],
    settings: Mapping[str, Mapping[str, Any]],
    code: str,
) -> None:
    """Every system's scores on one draw. Beside `output` go its models and the rows they added."""
    with np.load(files["shared"]) as shared:
        texts = json.loads(shared["texts"].tobytes())
        encoder = Encoder(dict(zip(texts["encoded"], shared["vectors"], strict=True)))
    known = {tuple(key): tuple(turned) for key, turned in texts["rewrites"]}
    turner, draw = Turner(adding.english(SIDES, "cpu"), known), drawn(files, sizes, seed)
    models = adding.Models(output.parent / "models", seed, code=code, turner=turner)
    additions, records = Additions(draw, models, settings), []
    with torch_borrowed(CPU, threads=1):
        for system in rows:
            start = time.process_time()
            if (added := additions.of(UNWEIGHTED.get(system, system))) is None:
                continue
            write_sentences(output.parent / f"added/{system}.jsonl", added)
            train, weights = draw["real"] + added, system not in UNWEIGHTED
            for record in measured(train, held_out(draw), sizes, weights, encoder):
                records.append({"system": system, "seed": seed, "added": len(added), **record})
            log.info("%s added %d rows in %.0f s", system, len(added), time.process_time() - start)
    write(output, json.dumps(records, indent=1))
