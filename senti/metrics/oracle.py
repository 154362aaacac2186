"""Oracle NLL of samples, never without the distinct 4-gram ratio that exposes a collapse."""

from collections.abc import Sequence

import numpy as np
import torch

from senti.data.oracle import Oracle
from senti.metrics.inputs import Scores, Scoring


def sequences(texts: Sequence[str]) -> np.ndarray:
    return np.array([text.split() for text in texts], int)


def distinct_share(rows: np.ndarray, order: int = 4) -> float:
    grams = np.lib.stride_tricks.sliding_window_view(rows, order, 1).reshape(-1, order)
    return len(np.unique(grams, axis=0)) / len(grams)


def score(job: Scoring) -> Scores:
    rows = sequences([output.text for output in job.outputs])
    nll = Oracle(job.files["oracle"]).nll(torch.from_numpy(rows))
    return {"oracle_nll": nll, "distinct_4grams": distinct_share(rows), "samples": len(rows)}
