"""Perplexity under the corpus's trigram model, counting end tokens and unknown words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import kenlm

from senti.data.sentences import Sentence, read_sentences
from senti.files import atomic
from senti.judges.spelling import normal_form
from senti.metrics import Column, Metric, Score
from senti.wordlevel.tokeniser import tokenise

METRIC = Metric(
    [Column("perplexity", "lower", decimals=1)],
    tasks=["transfer", "generation"],
    signature="order:3|smooth:kneser-ney|form:normal",
    inputs=["trigram"],
    optional=["pretokenised"],
    rank=30,
)
Gram = tuple[str, ...]
START, END, UNKNOWN = "<s>", "</s>", "<unk>"
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


def adjusted_counts(sentences: Iterable[list[str]], order: int) -> list[Counter[Gram]]:
    """Counts by order. Below the top, a gram counts the different words that come before it."""
    counts: list[Counter[Gram]] = [Counter() for _ in range(order)]
    for tokens in sentences:
        words = (START, *(token for token in tokens if token not in (START, END, UNKNOWN)), END)
        counts[-1].update(words[i : i + order] for i in range(len(words) - order + 1))
        for size in range(2, min(order, len(words) + 1)):
            counts[size - 1][words[:size]] += 1  # nothing comes before the start
    for size in range(order - 1, 0, -1):
        counts[size - 1].update(gram[1:] for gram in counts[size])
    return counts


def discounts(counts: Counter[Gram]) -> tuple[float, ...]:
    """What a count of 0, 1, 2, and 3 or more gives up. Small corpora get fixed values."""
    n = Counter(counts.values())
    if not (n[1] and n[2] and n[3]):
        return FALLBACK_DISCOUNTS
    y = n[1] / (n[1] + 2 * n[2])
    estimates = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
    return (0.0, *estimates) if min(estimates) > 0 else FALLBACK_DISCOUNTS


def arpa_lines(sentences: Iterable[list[str]], order: int = 3) -> Iterator[str]:
    """An interpolated modified Kneser-Ney model (Chen and Goodman 1998), as `lmplz` writes it."""
    counts = adjusted_counts(sentences, order)
    counts[0][(UNKNOWN,)] = 0
    probabilities: list[dict[Gram, float]] = [{(): 1 / len(counts[0])}]
    backoffs: dict[Gram, float] = {}
    for grams in counts:
        discount, totals, spare = discounts(grams), Counter[Gram](), defaultdict[Gram, float](float)
        for gram, count in grams.items():
            totals[gram[:-1]] += count
            spare[gram[:-1]] += discount[min(count, 3)]
        backoffs |= {context: spare[context] / total for context, total in totals.items()}
        lower = probabilities[-1]
        probabilities.append(
            {
                gram: (count - discount[min(count, 3)]) / totals[gram[:-1]]
                + backoffs[gram[:-1]] * lower[gram[1:]]
                for gram, count in grams.items()
            }
        )
    probabilities[1][(START,)] = 1.0

    yield "\\data\\"
    yield from (f"ngram {size}={len(probabilities[size])}" for size in range(1, order + 1))
    for size in range(1, order + 1):
        yield f"\n\\{size}-grams:"
        for gram, probability in probabilities[size].items():
            backoff = f"\t{math.log10(backoffs.get(gram, 1)):.7g}" if size < order else ""
            yield f"{math.log10(probability):.7g}\t{' '.join(gram)}{backoff}"
    yield "\n\\end\\"


def tokens_of(sentence: Sentence, pretokenised: bool) -> list[str]:
    """The normal form would make three words of a system's unknown one."""
    return tokenise(normal_form(sentence.text).replace("< unk >", UNKNOWN), pretokenised)


def write_trigram(files: Mapping[str, Path], output: Path, pretokenised: bool) -> None:
    tokens = (tokens_of(s, pretokenised) for s in read_sentences(files["train"]))
    with atomic(output) as stream:
        stream.writelines(f"{line}\n".encode() for line in arpa_lines(tokens))


def score(
    outputs: Sequence[Sentence], trigram: Path, pretokenised: bool = False
) -> Iterator[Score]:
    quiet = kenlm.Config()
    quiet.show_progress, quiet.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    model = kenlm.Model(str(trigram), quiet)
    sentences = (tokens_of(output, pretokenised) for output in outputs)
    each = [(model.score(" ".join(tokens)), len(tokens) + 1) for tokens in sentences]
    yield Score("perplexity", total(list(map(sum, zip(*each, strict=True)))), each)


def total(sums: Sequence[float]) -> float:
    log10, tokens = sums
    return 10 ** (-log10 / tokens)
