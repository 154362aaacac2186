"""The share of outputs that a classifier gives the label that was asked for."""

from senti.metrics.inputs import Scores, Scoring
from senti.nn.classifier import Classifier
from senti.nn.model_file import load_model


def score(job: Scoring) -> Scores:
    _, agrees = load_model(job.files["classifier"], Classifier).judge(job.outputs)
    return {"accuracy": float(agrees.double().mean())}
