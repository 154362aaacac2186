"""Choosing the sentences that methods train on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.wordlevel.tokeniser import tokenise

SHORTEST_LIMIT, LONGEST_LIMIT = 15, 48


def suitable_limit(lengths: Sequence[int]) -> int:
    """The length that keeps nine sentences in ten, within what an LSTM can write."""
    return min(max(sorted(lengths)[9 * len(lengths) // 10], SHORTEST_LIMIT), LONGEST_LIMIT)


def suitable_threshold(chances: Sequence[float]) -> float:
    """A classifier of little data may be right and yet sure of nothing. Half should then stay."""
    return min(max(median(chances), 0.5), 0.8)


def filter_sentences(
    sentences: Sequence[Sentence],
    chances: Sequence[float],
    threshold: float | None,
    max_tokens: int | None,
    pretokenised: bool,
) -> tuple[list[Sentence], dict[str, object]]:
    """`chances` are those of each sentence's own label, so a wrongly labelled sentence goes too."""
    lengths = [len(tokenise(sentence.text, pretokenised)) for sentence in sentences]
    limit = max_tokens or suitable_limit(lengths)
    rows = zip(sentences, chances, lengths, strict=True)
    short = [(sentence, chance) for sentence, chance, length in rows if length <= limit]
    by_label = defaultdict(list)
    for sentence, chance in short:
        by_label[sentence.label].append(chance)
    least = {
        x: suitable_threshold(own) if threshold is None else threshold
        for x, own in by_label.items()
    }
    kept = [sentence for sentence, chance in short if chance >= least[sentence.label]]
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
