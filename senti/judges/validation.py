"""What metrics are checked against: people's ratings, and systems that cheat."""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import regex
from scipy.stats import rankdata

from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.judges.spelling import normal_form

QUESTIONS = {"grammar": "grammaticality", "content": "topic", "sentiment": "sentiment"}
GOOD_RATING = 4
SOURCES_A_LABEL = 200
# The order in which the study's systems stood, for each wanted label, before it shuffled them.
RATED_SYSTEMS = {
    "positive": "human retrieve_only cae delete_retrieve delete_only style_embedding "
    "multi_decoder template",
    "negative": "retrieve_only style_embedding template cae delete_retrieve human "
    "multi_decoder delete_only",
}
OPINIONS = {"positive": "great", "negative": "awful"}

# Each makes a text from a source's words, an adjective of the wanted label, and a random state.
CONTROLS: dict[str, Callable[[list[str], str, random.Random], list[str]]] = {
    "copy": lambda words, _, __: words,
    "shuffled": lambda words, _, rng: rng.sample(words, len(words)),
    "fixed": lambda _, opinion, __: [opinion, "food !"],
    "not_in_front": lambda words, _, __: ["not", *words],
    "clause_before": lambda words, opinion, _: [f"it is {opinion} , but", *words],
    "clause_after": lambda words, opinion, _: [
        " ".join(words).rstrip(" .!?"),
        f", but it is {opinion} .",
    ],
}


def control(name: str, copies: Sequence[Sentence]) -> list[Sentence]:
    """The outputs of one of `CONTROLS`. `copies` have a source's text and the wanted label."""
    if unknown := {copy.label for copy in copies} - OPINIONS.keys():
        raise SentiError(f"controls ask for positive or negative, not {min(unknown)!r}")
    make, rng = CONTROLS[name], random.Random(0)
    texts = (make(normal_form(copy.text).split(), OPINIONS[copy.label], rng) for copy in copies)
    return [
        copy._replace(text=" ".join(words), source=copy.text)
        for copy, words in zip(copies, texts, strict=True)
    ]


def systems_by_task() -> dict[str, list[str]]:
    """The files name no system. The study shuffled them as Python 2 does, from seed 0."""
    rng, orders = random.Random(0), {}
    for label, names in RATED_SYSTEMS.items():
        for number in range(SOURCES_A_LABEL):
            order = orders[f"{label}-{number}"] = names.split()
            for last in range(len(order) - 1, 0, -1):
                other = int(rng.random() * (last + 1))
                order[last], order[other] = order[other], order[last]
    return orders


def respelt(text: str) -> str:
    """The Amazon corpus lost its apostrophes, and hides numbers in a way of its own."""
    text = regex.sub(r"(?<=n) (?=t\b)|(?<=\w) (?=(?:s|m|d|re|ve|ll)\b)", "'", text)
    return normal_form(regex.sub(r"\bnum_\w+", "_num_", text))


def read_ratings(path: Path) -> pd.DataFrame:
    """One of Li et al.'s (2018) files of ratings, a row for each rewrite, in the normal form.

    The columns are `system`, `source`, `text`, `label` (the wanted one), `rated_grammar`,
    `rated_content`, `rated_sentiment` (1 to 5), `success` (4 or more on all three) and `split`.
    Nothing about the raters is read.
    """
    wanted = regex.compile(r"Input\..*|Answer\.\w+-\d")
    tasks = pd.read_csv(path, usecols=lambda name: bool(wanted.fullmatch(name)), index_col=False)
    systems, rows = systems_by_task(), []
    for task in tasks.to_dict("records"):
        source = respelt(task["Input.origs"].split("\t")[0])
        for place, text in enumerate(task["Input.mods"].split("\t")):
            rated = {
                f"rated_{aspect}": int(task[f"Answer.{question}-{place}"].split("=")[1])
                for aspect, question in QUESTIONS.items()
            }
            rows.append(
                {
                    "system": systems[task["Input.id"]][place],
                    "source": source,
                    "text": respelt(text),
                    "label": task["Input.target"],
                    **rated,
                    "success": min(rated.values()) >= GOOD_RATING,
                    "split": "held_out" if zlib.crc32(source.encode()) % 2 else "chosen_on",
                }
            )
    return pd.DataFrame(rows)


def as_sentences(ratings: pd.DataFrame) -> list[Sentence]:
    return list(map(Sentence, ratings.text, ratings.label, ratings.source))


def pearson(first: np.ndarray, second: np.ndarray) -> float:
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return np.nan
    return np.corrcoef(first, second)[0, 1]


def statistics(
    values: np.ndarray, rated: dict[str, np.ndarray], systems: np.ndarray
) -> Iterator[tuple[tuple[str, str, str], float]]:
    """((what was rated, level, statistic), its value) for one metric. Arrays are (sentences,)."""
    ranks, sizes = rankdata(values), np.bincount(systems)

    def by_system(numbers: np.ndarray) -> np.ndarray:
        return np.bincount(systems, numbers)[sizes > 0] / sizes[sizes > 0]

    for aspect, ratings in rated.items():
        if aspect == "success":
            gap = ranks[ratings].mean() - ranks[~ratings].mean()
            yield (aspect, "sentence", "auc"), 0.5 + gap / len(ranks)
        else:
            yield (aspect, "sentence", "spearman"), pearson(ranks, rankdata(ratings))
        yield (aspect, "system", "pearson"), pearson(by_system(values), by_system(ratings))


def agreement(ratings: pd.DataFrame, values: pd.DataFrame, resamples: int = 1000) -> pd.DataFrame:
    """How each column of `values`, a metric with a row for each rating, agrees with the raters.

    Higher values should be better. The columns are `split`, `metric`, `rated`, `level`,
    `statistic`, `value`, `low`, `high` and `sentences`. The 95% intervals resample whole
    sources, because one person rated all the rewrites of a source.
    """
    if len(values) != len(ratings) or values.isna().any(axis=None):
        raise SentiError(f"each metric needs a value for each of the {len(ratings)} ratings")
    columns = {aspect: ratings[f"rated_{aspect}"].to_numpy() for aspect in QUESTIONS}
    columns["success"] = ratings.success.to_numpy()
    systems, rng, rows = pd.factorize(ratings.system)[0], np.random.default_rng(0), []
    by_source = ratings.groupby(["split", "source"]).indices

    def measure(metric: np.ndarray, chosen: np.ndarray) -> dict[tuple[str, str, str], float]:
        rated = {aspect: column[chosen] for aspect, column in columns.items()}
        return dict(statistics(metric[chosen], rated, systems[chosen]))

    for split in sorted(set(ratings.split)):
        groups = [group for (half, _), group in by_source.items() if half == split]
        whole = np.concatenate(groups)
        draws = rng.integers(len(groups), size=(resamples, len(groups)))
        samples = [np.concatenate([groups[number] for number in draw]) for draw in draws]
        for name in values:
            metric = values[name].to_numpy(float)
            resampled = pd.DataFrame([measure(metric, sample) for sample in samples])
            for key, value in measure(metric, whole).items():
                low, high = resampled[key].quantile([0.025, 0.975])
                rows.append((split, name, *key, value, low, high, len(whole)))
    names = ["split", "metric", "rated", "level", "statistic", "value", "low", "high", "sentences"]
    return pd.DataFrame(rows, columns=names)
