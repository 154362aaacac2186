"""Oracle NLL of the samples that a generator kept while it trained."""

import torch

from senti.data.oracle import Oracle
from senti.metrics.inputs import Scores, Scoring
from senti.metrics.oracle import sequences
from senti.training.model_file import SAMPLES, read_model_file
from senti.wordlevel.language import Language


def score(job: Scoring) -> Scores:
    header, tensors = read_model_file(job.files["model"])
    language, oracle = Language(**header["language"]), Oracle(job.files["oracle"])
    points = [
        sequences([language.decode(row) for row in tensors[name].tolist()])
        for name in sorted(tensors)
        if name.startswith(SAMPLES)
    ]
    return {"curve": [oracle.nll(torch.from_numpy(rows)) for rows in points]}
