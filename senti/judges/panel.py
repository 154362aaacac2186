"""The judges: three pretrained models gather evidence, and a calibration turns it into chances."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from safetensors.torch import load_file
from scipy.special import expit, logit
from torch import Tensor, nn
from tqdm import tqdm

from senti.data.sentences import SIDES, Sentence
from senti.data.text import split_sentences
from senti.errors import SentiError
from senti.files import sha256
from senti.judges.encoder import Encoder
from senti.judges.spelling import readable
from senti.pretrained.bases import Base

ROBERTA = Base("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
INFERENCE = Base("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
EMBEDDER = Base(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
SHIPPED = Path(__file__).parent
READER_FILE, CALIBRATION_FILE = "reader.safetensors", "calibration.json"
FORMAT = 1

METRICS = ("polarity", "grammar", "similarity", "joint")
HEADS = (
    "acceptable",  # in CoLA's sense
    "intact",  # not corrupted; it only helps to teach the others
    "rated_grammar",
    "leaning",  # towards positive, on the whole
    "rated_negative",
    "rated_positive",
    "holds_negative",  # in any clause
    "holds_positive",
)
RELATIONS = ("contradiction", "entailment", "neutral")
SAME_SUBJECT = 0.7  # a higher cosine only means that more words were left alone
OTHER_SUBJECT = (0.1, 0.5)  # similarity fades in between these cosines
# The logits at which it counts as even that a rewrite has kept its source's opinion.
KEPT_AT = {"holds_old": 1.0, "entails": 2.0}
PASSAGE_BYTES = 200  # a token is a byte at least, so any two passages fit in 512 tokens
CHUNK_CHARACTERS = 1_000_000  # judged at a time, which bounds the memory


def embed(texts: Sequence[str]) -> Tensor:
    return Encoder(EMBEDDER).means(texts)


def infer(pairs: Sequence[tuple[str, str]]) -> Tensor:
    """Logits (pairs, `RELATIONS`)."""
    return Encoder(INFERENCE).logits(pairs)


def read(texts: Sequence[str], folder: Path) -> Tensor:
    """Logits (texts, `HEADS`), from RoBERTa with the reader's adapter."""
    weights = load_file(folder / READER_FILE)
    states = Encoder(ROBERTA, weights).means(texts)
    return nn.functional.linear(states, weights["weight"], weights["bias"])


def passages(text: str) -> list[str]:
    """A short text whole, a long one by sentences, and a long sentence in parts."""
    if len(text.encode()) <= PASSAGE_BYTES:
        return [text]
    parts = split_sentences(text)
    if len(parts) == 1:
        parts = textwrap.wrap(text, min(PASSAGE_BYTES, len(text) * 2 // 3))
    return [passage for part in parts for passage in passages(part)]


def passage_table(texts: Mapping[int, str]) -> pd.DataFrame:
    """`row`, `passage` and `size` for each passage of each row's text."""
    found = [(row, one, len(one) + 1) for row in texts for one in passages(readable(texts[row]))]
    return pd.DataFrame(found, columns=["row", "passage", "size"])


def weighted_means(values: pd.DataFrame, weights: pd.Series, rows: pd.Series) -> pd.DataFrame:
    totals = values.mul(weights, axis=0).groupby(rows).sum()
    return totals.div(weights.groupby(rows).sum(), axis=0)


def text_evidence(parts: pd.DataFrame, labels: Sequence[str], folder: Path) -> pd.DataFrame:
    """Logits for each row of a passage table. Those on sentiment favour the row's label."""
    heads = pd.DataFrame(read(list(parts.passage), folder).numpy(), columns=HEADS)
    wants_positive = np.array(labels)[parts.row] == "positive"

    def sides(head: str) -> tuple[pd.Series, pd.Series]:
        pro, con = heads[f"{head}_positive"], heads[f"{head}_negative"]
        return pro.where(wants_positive, con), con.where(wants_positive, pro)

    holds_new, holds_old = sides("holds")
    leaning = heads.leaning.where(wants_positive, -heads.leaning)
    opinion = pd.DataFrame({"leaning": leaning, "rated_label": sides("rated")[0]})
    # A passage counts towards sentiment as far as it has an opinion, so facts cost nothing.
    opinionated = expit(np.maximum(holds_new, holds_old))
    form = heads[["acceptable", "rated_grammar"]]
    return (
        weighted_means(form, parts["size"], parts.row)
        .join(weighted_means(opinion, opinionated, parts.row))
        .assign(holds_old=holds_old.groupby(parts.row).max())
    )


def pair_evidence(parts: pd.DataFrame, sources: pd.DataFrame) -> pd.DataFrame:
    """How each rewrite stands to its source, from their passage tables."""
    vectors = nn.functional.normalize(embed([*parts.passage, *sources.passage]))
    new, old = vectors.split([len(parts), len(sources)])
    parts_of, cosines = parts.groupby("row").indices, {}
    texts, source_texts = parts.passage.to_numpy(), sources.passage.to_numpy()
    pairs: list[tuple[str, str]] = []
    for row, places in sources.groupby("row").indices.items():
        candidates = parts_of[row]
        nearest = candidates[(old[places] @ new[candidates].T).argmax(1).numpy()]
        pairs += zip(texts[nearest], source_texts[places], strict=True)
        cosines[row] = torch.cosine_similarity(new[candidates].sum(0), old[places].sum(0), 0).item()
    chances = infer(pairs).double().softmax(1).numpy()
    relations = pd.DataFrame(logit(chances), columns=RELATIONS).groupby(sources.row)
    return pd.DataFrame(
        {
            "cosine": pd.Series(cosines).clip(upper=SAME_SUBJECT),
            "unrelated": relations.neutral.mean(),
            "entails": relations.entailment.min(),  # a review's facts may stay, but not all of it
        }
    )


def evidence(sentences: Sequence[Sentence], folder: Path = SHIPPED) -> pd.DataFrame:
    """What the models find, a row for each sentence. Findings that need a source may be NaN."""
    parts = passage_table({row: one.text for row, one in enumerate(sentences)})
    sources = passage_table(
        {row: one.source for row, one in enumerate(sentences) if one.source is not None}
    )
    found = text_evidence(parts, [one.label for one in sentences], folder)
    if sources.empty:
        return found.assign(cosine=np.nan, unrelated=np.nan, entails=np.nan)
    return found.join(pair_evidence(parts, sources))


def calibration(folder: Path) -> dict[str, dict[str, float]]:
    """For each rated aspect, a logistic regression: an `intercept`, and weights of findings."""
    stored = json.loads((folder / CALIBRATION_FILE).read_text("utf-8"))
    if stored["format"] != FORMAT:
        raise SentiError(f"the judges in {folder} have format {stored['format']}, not {FORMAT}")
    return stored["aspects"]


def verdicts(found: pd.DataFrame, aspects: Mapping[str, Mapping[str, float]]) -> pd.DataFrame:
    """`METRICS`, from 0 to 1, for each row of evidence."""
    found = found.astype(float).assign(intercept=1.0)
    rated_well = {
        aspect: expit(found[list(weights)] @ pd.Series(weights))
        for aspect, weights in aspects.items()
    }
    # Raters often pass a half-turned or unrelated rewrite, so these two factors are not fitted.
    turned = expit(pd.Series(KEPT_AT) - found[list(KEPT_AT)]).prod(axis=1)
    on_subject = np.interp(found.cosine, OTHER_SUBJECT, (0, 1))
    polarity = rated_well["sentiment"] * turned.where(found.entails.notna(), 1.0)
    grammar, similarity = rated_well["grammar"], rated_well["content"] * on_subject
    scores = (polarity, grammar, similarity, polarity * grammar * similarity)
    return pd.DataFrame(dict(zip(METRICS, scores, strict=True)))


def chunks(sentences: Sequence[Sentence]) -> list[Sequence[Sentence]]:
    read = np.cumsum([len(one.text) + len(one.source or "") for one in sentences])
    starts = np.unique(read // CHUNK_CHARACTERS, return_index=True)[1]
    return [sentences[start:stop] for start, stop in pairwise([*starts, len(sentences)])]


def judge(sentences: Sequence[Sentence], folder: Path = SHIPPED) -> pd.DataFrame:
    """`METRICS` in percent, a row for each sentence. Its `label` is the one that was asked for.

    Without a `source`, `similarity` and `joint` are NaN. A text without a word scores 0.
    Each call loads the models, one at a time, so judge many sentences at once.
    """
    if unknown := {one.label for one in sentences} - set(SIDES):
        raise SentiError(f"the judges know positive and negative, not the label {min(unknown)!r}")
    if not sentences:
        return pd.DataFrame(columns=METRICS, dtype=float)
    aspects = calibration(folder)
    worded = [any(map(str.isalpha, one.text)) for one in sentences]
    parts = tqdm(chunks(sentences), "judging", delay=2, leave=False, disable=None)
    found = pd.concat([evidence(part, folder) for part in parts], ignore_index=True)
    return verdicts(found, aspects).mul(np.where(worded, 100, 0), axis=0)


def signature(folder: Path = SHIPPED) -> str:
    """What scores depend on. Compare only those that have the same signature."""
    reader, fitted = (sha256(folder / name)[:8] for name in (READER_FILE, CALIBRATION_FILE))
    return f"judges:{FORMAT}|{ROBERTA}+{reader}|{EMBEDDER}|{INFERENCE}|calibration:{fitted}"
