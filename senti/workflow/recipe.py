"""The config of `senti train`: which systems suit a file, and how long each trains."""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import yaml

from senti.augmenting.language import mostly_english
from senti.data.inspection import MOST_SENTENCES, Inspection
from senti.data.labels import two_sides
from senti.data.settings import Part, Splitting
from senti.errors import SentiError
from senti.wordlevel.filtering import suitable_limit
from senti.wordlevel.tokeniser import tokenise
from senti.workflow.plan import Plan

PACKAGE = Path(__file__).parents[1]
WORKFLOW = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent  # a checkout
CONFIG = WORKFLOW / "config"
CORPUS, SOURCE = "reviews", "reviews.jsonl"
AS_INSPECTED = Splitting(
    parts=[Part(source=SOURCE, scale="classes", text_column="text", label_column="label")],
    private=True,
    most_sentences=MOST_SENTENCES,
)
# Tokens that each model reads in all, which bounds the time whatever the file's size.
CLASSIFIER_TOKENS, RNNLM_TOKENS, EDITOR_TOKENS = 2_000_000, 5_000_000, 3_000_000
CRITIC_EPOCHS, CRITIC_FLOOR = 2, 6000  # sentences; reading more, it learns a corpus by heart
SHORT_SENTENCE, FEWEST_SHORT = 30, 20  # words; of a label, for a pretrained generator to learn from
NAMED_BASES = (None, "english", "none")
Values = Mapping[str, Any]


def against_reviser(inspection: Inspection) -> str | None:
    """Why a reviser cannot serve these reviews."""
    if not two_sides(inspection.labels):
        return f"a reviser knows negative and positive only, not {', '.join(inspection.labels)}"
    if not mostly_english(inspection.splits["train"]):
        return "a reviser knows English only, and much of this text is in another language"
    return None


def choice(inspection: Inspection, base: str | None, changes: Values) -> tuple[str, str]:
    """The rewriter's system, and the reason for it."""
    if base == "none":
        return "editor", "the base is `none`"
    if base is None and entry(changes, "systems", "editor") is not None:
        return "editor", "the config sets systems.editor"
    if not (obstacle := against_reviser(inspection)):
        return "reviser", "the reviews are English, and negative or positive"
    if base not in NAMED_BASES:
        raise SentiError(f"cannot use --base {base}: {obstacle}")
    return "editor", obstacle


def generator_choice(inspection: Inspection, base: str | None, changes: Values) -> tuple[str, str]:
    """The generator's system, and the reason for it."""
    if base == "none":
        return "sentigan", "the base is `none`"
    for name in ("sentigan", "rnnlm"):
        if entry(changes, "systems", name) is not None:
            return "sentigan", f"the config sets systems.{name}"
    train = inspection.splits["train"]
    if not mostly_english(train):
        return "sentigan", "much of this text is not English"
    short = Counter(one.label for one in train if len(one.text.split()) <= SHORT_SENTENCE)
    if min(short[label] for label in inspection.labels) < FEWEST_SHORT:
        return "sentigan", f"a label has hardly a sentence of up to {SHORT_SENTENCE} words"
    return "sentigan_lm", "the reviews are English"


def planned(
    inspection: Inspection, base: str | None, device: str, changes: Values
) -> tuple[Plan, str]:
    """The plan, and a line on its models. Neither `base` nor `changes` overrules the other."""
    system, reason = choice(inspection, base, changes)
    generator, why = generator_choice(inspection, base, changes)
    chosen = {"device": device, "build": {"systems": [system, generator]}}
    named = {}
    if base and base not in NAMED_BASES:
        place = str(Path(base).resolve()) if Path(base).is_dir() else base
        named = {"systems": {"reviser": {"settings": {"base": place}}}}
    plan = Plan(full_config(inspection, chosen, changes, named))
    built = plan.systems_in(["*"], CORPUS, "transfer")
    if built and entry(changes, "build", "systems"):
        if base and plan.runs[CORPUS, built[0]].method != system:
            raise SentiError(f"--base {base} means the {system}, but build.systems has {built[0]}")
        system, reason = built[0], "build.systems names it first"
    used = {ancestor for name in built for ancestor in plan.lineage(name)}
    for unused in sorted({"editor", "reviser"} - used):
        if entry(changes, "systems", unused) is not None and not entry(changes, "build", "systems"):
            raise SentiError(
                f"the config sets systems.{unused}, but the rewriter is the {system}, as {reason}. "
                "Delete that entry, or choose with --base or build.systems"
            )
    line = f"The rewriter is the {system}, as {reason}."
    if entry(changes, "build", "systems"):
        return plan, line
    return plan, f"{line} The generator is {generator}, as {why}."


def entry(values: Any, *keys: str) -> Any:
    """Of a config that has not been checked yet."""
    for key in keys:
        values = values.get(key) if isinstance(values, Mapping) else None
    return values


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


def default_config() -> Values:
    """As the Snakefile reads it."""
    files = [*sorted(CONFIG.glob("catalogue/*.yaml")), CONFIG / "config.yaml"]
    return reduce(merged, map(read_config, files))


def full_config(inspection: Inspection, *changes: Values) -> Values:
    layers = [read_config(CONFIG / "own.yaml"), recipe(inspection), *changes]
    return reduce(merged, [*layers, {"results": "results"}], default_config())
