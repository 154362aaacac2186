"""Corpus BLEU of rewrites, against their sources and against human rewrites."""

import json
from collections.abc import Sequence
from itertools import zip_longest

from sacrebleu import BLEU

from senti.data.sentences import read_sentences
from senti.metrics.inputs import Scores, Scoring


def corpus_bleu(name: str, texts: Sequence[str], references: Sequence[Sequence[str]]) -> Scores:
    """`references` holds, for each text, its references."""
    metric = BLEU(lowercase=True, force=True)
    value = metric.corpus_score(texts, list(zip_longest(*references))).score
    return {name: value, f"{name}_signature": str(metric.get_signature())}


def sentence_statistics(
    texts: Sequence[str], references: Sequence[Sequence[str]]
) -> list[list[int]]:
    """For each text: matches and totals of 1- to 4-grams, its length, and the reference's."""
    metric = BLEU(lowercase=True, force=True, effective_order=True)
    scores = map(metric.sentence_score, texts, references)
    return [[*score.counts, *score.totals, score.sys_len, score.ref_len] for score in scores]


def score(job: Scoring) -> Scores:
    sources = read_sentences(job.files["sentences"])
    texts = [output.text for output in job.outputs]
    against: dict[str, list[Sequence[str]]] = {"bleu": [[source.text] for source in sources]}
    # A human rewrite brings the other humans' as its references, so that it never meets itself.
    references = [
        o.references if o.references is not None else s.references
        for o, s in zip(job.outputs, sources, strict=True)
    ]
    if all(references):
        against["reference_bleu"] = [own or () for own in references]
    scores: Scores = {}
    for name, targets in against.items():
        scores |= corpus_bleu(name, texts, targets)
        scores[f"{name}_each"] = sentence_statistics(texts, targets)
    # SMAE's own code leaves out the rewrites that failed.
    flipped = json.loads(job.files["accuracy"].read_bytes())["accuracy_each"]
    if rows := [row for row, success in enumerate(flipped) if success]:
        theirs = [against["bleu"][row] for row in rows]
        scores |= corpus_bleu("success_bleu", [texts[row] for row in rows], theirs)
    return scores
