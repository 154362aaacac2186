"""Choosing the sentences that methods train on."""

from collections.abc import Sequence

from senti.corpus.sentences import Sentence
from senti.corpus.tokeniser import tokenise
from senti.errors import SentiError


def filter_sentences(
    sentences: Sequence[Sentence],
    chances: Sequence[float],
    threshold: float,
    max_tokens: int,
    pretokenised: bool,
) -> tuple[list[Sentence], dict[str, int]]:
    """`chances` are those of each sentence's own label, so a wrongly labelled sentence goes too."""
    short = [
        (sentence, chance)
        for sentence, chance in zip(sentences, chances, strict=True)
        if len(tokenise(sentence.text, pretokenised)) <= max_tokens
    ]
    kept = [sentence for sentence, chance in short if chance >= threshold]
    if lost := {s.label for s in sentences} - {s.label for s in kept}:
        raise SentiError(
            f"no training sentence of the label {min(lost)!r} is left; "
            "raise the corpus's max_tokens or lower its filter_threshold"
        )
    too_long, ambiguous = len(sentences) - len(short), len(short) - len(kept)
    return kept, {"too_long": too_long, "ambiguous": ambiguous, "train": len(kept)}
