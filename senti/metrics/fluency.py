"""Perplexity under the corpus's trigram model, counting end tokens and unknown words."""

import kenlm

from senti.metrics.inputs import Scores, Scoring


def score(job: Scoring) -> Scores:
    quiet = kenlm.Config()
    quiet.show_progress, quiet.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    model = kenlm.Model(str(job.files["trigram"]), quiet)
    sentences = job.tokens(job.outputs)
    log10 = sum(model.score(" ".join(tokens)) for tokens in sentences)
    return {"perplexity": 10 ** (-log10 / sum(len(tokens) + 1 for tokens in sentences))}
