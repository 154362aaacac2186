"""Second judges that no system has met, on a seeded subset. They know English and two labels."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

import torch
import torch.nn.functional as F

from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.metrics import Column, Metric, Score

CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
LANGUAGE_MODEL = "distilbert/distilgpt2"
SUBSET, BATCH = 1000, 25
METRIC = Metric(
    [
        Column("gpt2_perplexity", "lower", decimals=0),
        Column("distilbert_accuracy", "higher", "share", percent_in=("transfer",)),
    ],
    tasks=["transfer", "generation"],
    signature=f"subset:{SUBSET}",
    asked_by="second_judges",
    note="DistilBERT was tuned on SST-2, so it has seen MR's training sentences.",
)


def pretrained(kind: str, name: str) -> tuple[Any, Any]:
    try:
        import transformers
    except ImportError as error:
        raise SentiError("second judges need the extra: pip install '.[pretrained]'") from error
    transformers.logging.disable_progress_bar()
    try:
        tokeniser = transformers.AutoTokenizer.from_pretrained(name)
        return tokeniser, getattr(transformers, kind).from_pretrained(name)
    except OSError as error:
        raise SentiError(f"cannot load {name}: {error}") from error


def batches(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    ordered = sorted(sentences, key=lambda sentence: len(sentence.text))
    return (ordered[first : first + BATCH] for first in range(0, len(ordered), BATCH))


def accuracy(sentences: list[Sentence]) -> float:
    tokeniser, model = pretrained("AutoModelForSequenceClassification", CLASSIFIER)
    right = 0
    for batch in batches(sentences):
        texts = [sentence.text for sentence in batch]
        inputs = tokeniser(texts, padding=True, truncation=True, return_tensors="pt")
        classes = model(**inputs).logits.argmax(1).tolist()
        labels = [model.config.id2label[number].lower() for number in classes]
        right += sum(label == s.label for label, s in zip(labels, batch, strict=True))
    return right / len(sentences)


def perplexity(sentences: list[Sentence]) -> float:
    tokeniser, model = pretrained("AutoModelForCausalLM", LANGUAGE_MODEL)
    tokeniser.pad_token, total, count = tokeniser.eos_token, 0.0, 0
    for batch in batches(sentences):
        texts = [tokeniser.bos_token + sentence.text for sentence in batch]
        inputs = tokeniser(texts, padding=True, truncation=True, return_tensors="pt")
        real = inputs.attention_mask[:, 1:].bool()
        logits, targets = model(**inputs).logits[:, :-1][real], inputs.input_ids[:, 1:][real]
        total += float(F.cross_entropy(logits, targets, reduction="sum"))
        count += len(targets)
    return math.exp(total / count)


@torch.no_grad()
def score(outputs: Sequence[Sentence]) -> Iterator[Score]:
    subset = random.Random(0).sample(outputs, min(SUBSET, len(outputs)))
    yield Score("gpt2_perplexity", perplexity(subset))
    if {output.label for output in subset} <= {"negative", "positive"}:
        yield Score("distilbert_accuracy", accuracy(subset))
