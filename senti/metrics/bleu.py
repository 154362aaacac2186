"""Corpus BLEU of rewrites, against their sources and against human rewrites."""

from collections.abc import Sequence

from sacrebleu import BLEU

from senti.corpus.sentences import read_sentences
from senti.metrics.inputs import Scores, Scoring
from senti.nn.classifier import Classifier
from senti.nn.model_file import load_model


def corpus_bleu(name: str, texts: Sequence[str], references: Sequence[Sequence[str]]) -> Scores:
    """`references` holds, for each text, the same number of references."""
    metric = BLEU(lowercase=True, force=True)
    value = metric.corpus_score(texts, list(zip(*references, strict=True))).score
    return {name: value, f"{name}_signature": str(metric.get_signature())}


def score(job: Scoring) -> Scores:
    sources = read_sentences(job.files["sentences"])
    texts = [output.text for output in job.outputs]
    scores = corpus_bleu("bleu", texts, [[source.text] for source in sources])
    if all(source.references for source in sources):
        scores |= corpus_bleu("reference_bleu", texts, [s.references or () for s in sources])
    # SMAE's own code leaves out the rewrites that failed.
    _, agrees = load_model(job.files["classifier"], Classifier).judge(job.outputs)
    if rows := agrees.nonzero()[:, 0].tolist():
        kept = [texts[row] for row in rows], [[sources[row].text] for row in rows]
        scores |= corpus_bleu("success_bleu", *kept)
    return scores
