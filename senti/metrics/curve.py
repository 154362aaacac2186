"""Oracle NLL of the samples that a generator kept while it trained."""

import torch

from senti.corpus.language import Language
from senti.corpus.oracle import Oracle
from senti.metrics.inputs import Scores, Scoring
from senti.metrics.oracle import sequences
from senti.nn.model_file import SAMPLES, read_model_file


def score(job: Scoring) -> Scores:
    header, tensors = read_model_file(job.files["model"])
    language, oracle = Language(**header["language"]), Oracle(job.files["oracle"])
    points = [
        sequences([language.decode(row) for row in tensors[name].tolist()])
        for name in sorted(tensors)
        if name.startswith(SAMPLES)
    ]
    return {"curve": [oracle.nll(torch.from_numpy(rows)) for rows in points]}
