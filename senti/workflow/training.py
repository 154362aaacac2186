"""The steps from a corpus's splits to its models. Those that need no torch do not import it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from senti import methods
from senti.data.sentences import Sentence, read_sentences, write_sentences
from senti.data.settings import Split
from senti.files import write
from senti.settings import ClassifierSettings
from senti.wordlevel.filtering import filter_sentences
from senti.workflow.fingerprint import libraries


def write_splits(
    splits: Mapping[Split, Sequence[Sentence]], counts: Mapping[str, Any], folder: Path
) -> None:
    sizes = {}
    for split, sentences in splits.items():
        name = "unfiltered" if split == "train" else split
        write_sentences(folder / f"{name}.jsonl", sentences)
        sizes[name] = len(sentences)
    write(folder / "split_counts.json", json.dumps({**counts, **sizes}, indent=1))


def write_filtered(
    files: Mapping[str, Path],
    output: Path,
    max_tokens: int | None,
    filter_threshold: float | None,
    pretokenised: bool,
) -> None:
    """Drop training sentences that are too long, or whose label the filter classifier doubts."""
    sentences = read_sentences(files["train"])
    chances = [1.0] * len(sentences)
    if filter_threshold != 0:
        from senti.wordlevel.classifier import Classifier

        chances = Classifier.load(files["classifier"]).judge(sentences)[0].tolist()
    kept, counts = filter_sentences(sentences, chances, filter_threshold, max_tokens, pretokenised)
    counts = json.loads(files["counts"].read_bytes()) | counts
    write(output.with_name("counts.json"), json.dumps(counts, indent=1))
    write_sentences(output, kept)


def write_model(
    files: dict[str, Path],
    output: Path,
    method: str | None,
    settings: dict[str, Any],
    pretokenised: bool,
    **options: Any,
) -> None:
    """Train a method, or without one a classifier. `options` are those of `run_training`."""
    from senti.training.job import Data, train_classifier, train_method

    data = Data(files, pretokenised)
    modules = [methods.module_name(method)] if method else []
    options["libraries"] = libraries("senti.training.job", *modules)
    if method:
        train_method(method, settings, data, output, **options)
    else:
        train_classifier(ClassifierSettings(**settings), data, output, **options)
