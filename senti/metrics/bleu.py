"""Corpus BLEU and chrF of rewrites, against their sources and against human rewrites."""

from collections.abc import Iterator, Sequence
from itertools import compress, zip_longest

from sacrebleu import BLEU, CHRF

from senti.data.sentences import Sentence
from senti.judges.spelling import normal_form
from senti.metrics import Column, Metric, Score, Scores

METRIC = Metric(
    [
        Column(name, "higher", "%", 1)
        for name in ("bleu", "reference_bleu", "success_bleu", "chrf", "reference_chrf")
    ],
    tasks=["transfer"],
    signature="sacrebleu",  # each score brings sacrebleu's own, with its number of references
    inputs=["sources"],
    optional=["sentences", "accuracy"],
    rank=20,
)


def corpus_bleu(name: str, texts: Sequence[str], references: Sequence[Sequence[str]]) -> Score:
    """`references` holds, for each text, its references."""
    metric = BLEU(lowercase=True, force=True)
    single = BLEU(lowercase=True, force=True, effective_order=True)
    value = metric.corpus_score(texts, list(zip_longest(*references))).score
    scores = map(single.sentence_score, texts, references)
    each = [[*score.counts, *score.totals, score.sys_len, score.ref_len] for score in scores]
    return Score(name, value, each, f"{metric.get_signature()}|form:normal")


def corpus_chrf(name: str, texts: Sequence[str], references: Sequence[Sequence[str]]) -> Score:
    metric = CHRF()
    value = metric.corpus_score(texts, list(zip_longest(*references))).score
    return Score(name, value, signature=f"{metric.get_signature()}|form:normal")


def total(sums: Sequence[float]) -> float:
    """The score of a corpus, from the sum of its sentences' statistics."""
    *grams, length, reference_length = map(int, sums)
    return BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, "exp").score


def score(
    outputs: Sequence[Sentence],
    sources: Sequence[str],
    sentences: Sequence[Sentence] | None = None,
    accuracy: Scores | None = None,
) -> Iterator[Score]:
    texts = [normal_form(output.text) for output in outputs]
    against = [[normal_form(source)] for source in sources]
    yield corpus_bleu("bleu", texts, against)
    yield corpus_chrf("chrf", texts, against)
    # A human rewrite brings the other humans' as its references, so that it never meets itself.
    references = [
        (sentence.references or ()) if output.references is None else output.references
        for output, sentence in zip(outputs, sentences or outputs, strict=True)
    ]
    if all(references):
        references = [list(map(normal_form, own)) for own in references]
        yield corpus_bleu("reference_bleu", texts, references)
        yield corpus_chrf("reference_chrf", texts, references)
    # SMAE's own code leaves out the rewrites that failed.
    if accuracy and any(flipped := accuracy["accuracy"].each or []):
        best = corpus_bleu("", list(compress(texts, flipped)), list(compress(against, flipped)))
        yield Score("success_bleu", best.value, signature=best.signature)
