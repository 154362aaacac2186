"""The config of `senti train`: which systems suit a file, and how long each trains."""

from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import yaml

from senti.data.inspection import MOST_SENTENCES, Inspection
from senti.data.settings import Part, Splitting
from senti.errors import SentiError
from senti.wordlevel.filtering import suitable_limit
from senti.wordlevel.tokeniser import tokenise

PACKAGE = Path(__file__).parents[1]
WORKFLOW = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent  # a checkout
CORPUS, SOURCE = "reviews", "reviews.jsonl"
AS_INSPECTED = Splitting(
    parts=[Part(source=SOURCE, scale="classes", text_column="text", label_column="label")],
    private=True,
    most_sentences=MOST_SENTENCES,
)
# Tokens that each model reads in all, which bounds the time whatever the file's size.
CLASSIFIER_TOKENS, RNNLM_TOKENS, EDITOR_TOKENS = 2_000_000, 5_000_000, 3_000_000
CRITIC_EPOCHS, CRITIC_FLOOR = 2, 6000  # sentences; reading more, it learns a corpus by heart
Values = Mapping[str, Any]


def systems_for(inspection: Inspection) -> list[str]:
    """The rewriter and the generator."""
    return ["editor", "sentigan"]


def recipe(inspection: Inspection) -> Values:
    lengths = [len(tokenise(sentence.text)) for sentence in inspection.splits["train"]]
    limit = suitable_limit(lengths)
    lengths = [length for length in lengths if length <= limit]
    tokens = max(sum(lengths), 1)

    def epochs(budget: float, most: int) -> int:
        return min(max(round(budget / tokens), 1), most)

    sentences = EDITOR_TOKENS * len(lengths) // tokens + 1
    editing = {
        "filler_sentences": sentences,
        "critic_sentences": min(sentences, max(CRITIC_EPOCHS * len(lengths), CRITIC_FLOOR)),
    }
    likelihood = {
        "shared_epochs": epochs(RNNLM_TOKENS / 2, 8),
        "epochs": epochs(RNNLM_TOKENS / 2, 10),
    }
    # The work of a round grows with the labels and with the square of the length.
    work = len(inspection.labels) * (tokens / max(len(lengths), 1) / 10) ** 2
    classifier = {"epochs": max(epochs(CLASSIFIER_TOKENS, 6), 2)}
    return {
        "build": {"systems": systems_for(inspection)},
        "corpora": {CORPUS: AS_INSPECTED.model_dump() | {"classifier": classifier}},
        "systems": {
            "editor": {"settings": editing},
            "rnnlm": {"settings": likelihood},
            "sentigan": {"settings": {"rounds": min(max(round(200 / work), 10), 30)}},
        },
    }


def read_config(path: Path) -> Values:
    try:
        values = yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise SentiError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(values, dict):
        raise SentiError(f"{path} must hold keys and their values")
    return values


def merged(values: Any, changes: Any) -> Any:
    """As Snakemake merges configs: mappings key by key, lists as a whole."""
    if not (isinstance(values, Mapping) and isinstance(changes, Mapping)):
        return changes
    return {**values, **{key: merged(values.get(key), new) for key, new in changes.items()}}


def full_config(inspection: Inspection, *changes: Values) -> Values:
    folder = WORKFLOW / "config"
    files = [*sorted(folder.glob("catalogue/*.yaml")), folder / "config.yaml", folder / "own.yaml"]
    layers = [*map(read_config, files), recipe(inspection), *changes, {"results": "results"}]
    return reduce(merged, layers)
