"""Choosing the sentences that methods train on."""

from collections import Counter
from collections.abc import Sequence

from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.wordlevel.tokeniser import tokenise

SHORTEST_LIMIT, LONGEST_LIMIT = 15, 48


def suitable_limit(lengths: Sequence[int]) -> int:
    """The length that keeps nine sentences in ten, within what an LSTM can write."""
    return min(max(sorted(lengths)[9 * len(lengths) // 10], SHORTEST_LIMIT), LONGEST_LIMIT)


def filter_sentences(
    sentences: Sequence[Sentence],
    chances: Sequence[float],
    threshold: float,
    max_tokens: int | None,
    pretokenised: bool,
) -> tuple[list[Sentence], dict[str, object]]:
    """`chances` are those of each sentence's own label, so a wrongly labelled sentence goes too."""
    lengths = [len(tokenise(sentence.text, pretokenised)) for sentence in sentences]
    limit = max_tokens or suitable_limit(lengths)
    rows = zip(sentences, chances, lengths, strict=True)
    short = [(sentence, chance) for sentence, chance, length in rows if length <= limit]
    kept = [sentence for sentence, chance in short if chance >= threshold]
    if lost := {s.label for s in sentences} - {s.label for s in kept}:
        raise SentiError(
            f"no training sentence of the label {min(lost)!r} is left; "
            "raise the corpus's max_tokens or lower its filter_threshold"
        )
    too_long, ambiguous = len(sentences) - len(short), len(short) - len(kept)
    labels = dict(sorted(Counter(sentence.label for sentence in kept).items()))
    return kept, {
        "max_tokens": limit,
        "too_long": too_long,
        "ambiguous": ambiguous,
        "train": len(kept),
        "labels": labels,
    }
