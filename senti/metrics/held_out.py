"""What a generator itself says of held-out sentences: their likelihood, or its KL term."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from senti.data.sentences import Sentence
from senti.metrics import Column, Metric, Score
from senti.training.model_file import load_model

METRIC = Metric(
    [Column("held_out_nll", "lower", "nats"), Column("kl", None, "nats", 1)],
    tasks=["oracle"],  # and any method that names it under `measures`
    signature="seed:0",
    inputs=["model", "sentences"],
    optional=["temperature"],
    rank=60,
)
CHUNK = 128


@torch.no_grad()
def score(
    outputs: Sequence[Sentence], model: Path, sentences: Sequence[Sentence], temperature: float = 1
) -> Iterator[Score]:
    generator = load_model(model)
    tokens, labels = generator.examples(sentences)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        terms = [
            generator.held_out_terms(chunk, label, temperature)
            for label in labels.unique().tolist()
            for chunk in tokens[labels == label].split(CHUNK)
        ]
    for name in terms[0]:
        yield Score(name, float(torch.cat([chunk[name] for chunk in terms]).mean()))
