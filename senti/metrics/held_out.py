"""What a generator itself says of held-out sentences: their likelihood, or its KL term."""

from typing import Any

import torch

from senti.data.sentences import read_sentences
from senti.metrics.inputs import Scores, Scoring
from senti.training.model_file import load_model

CHUNK = 128


@torch.no_grad()
def score(job: Scoring) -> Scores:
    model: Any = load_model(job.files["model"])
    tokens, labels = model.examples(read_sentences(job.files["sentences"]))
    torch.manual_seed(0)
    values = [
        model.held_out_terms(chunk, label, job.temperature)
        for label in labels.unique().tolist()
        for chunk in tokens[labels == label].split(CHUNK)
    ]
    return {name: float(torch.cat([chunk[name] for chunk in values]).mean()) for name in values[0]}
