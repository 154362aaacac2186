"""The share of outputs that a classifier gives the label that was asked for."""

import numpy as np

from senti.data.sentences import Sentence
from senti.metrics.inputs import Scores, Scoring
from senti.wordlevel.classifier import Classifier


def score(job: Scoring) -> Scores:
    classifier = Classifier.load(job.files["classifier"])
    _, agrees = classifier.judge(job.outputs)
    scores: Scores = {"accuracy": float(agrees.double().mean())}
    labels = np.array([output.label for output in job.outputs])
    scores["accuracy_by_label"] = {
        str(x): float(agrees.numpy()[labels == x].mean()) for x in np.unique(labels)
    }
    if sources := [Sentence(o.source, o.label) for o in job.outputs if o.source]:
        # A source is clear if it is far from the label that it is to be given.
        clarity = 1 - classifier.judge(sources)[0]
        scores |= {"accuracy_each": agrees.int().tolist(), "clarity_each": clarity.tolist()}
    return scores
