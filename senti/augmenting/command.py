"""`senti augment`: from the user's table, and any models of theirs, to a file and a report."""

from collections import Counter
from collections.abc import Collection, Iterator
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import pandas as pd

from senti.augmenting.adding import Models, Outcome, Say, new_rows
from senti.augmenting.making import Turner
from senti.augmenting.table import FORMATS, GENERATED, REWRITTEN, Sheet
from senti.data.privacy import digest
from senti.data.sentences import Sentence, read_sentences
from senti.data.settings import Reading, Split
from senti.data.text import split_sentences
from senti.errors import SentiError
from senti.methods.reviser import Reviser
from senti.report.layout import Paths
from senti.saving import replacing, suffix
from senti.training.model_file import load_model
from senti.workflow.plan import validated
from senti.workflow.recipe import CORPUS

WARNING = (
    "Split off your own test set before augmenting, never after: "
    "the new rows are made from the real ones, and would leak them into it."
)


def trained_in(run: Path, folder: Path, labels: Collection[str]) -> Models:
    """The models in a folder of `senti train`, which also holds the text that they read."""
    from senti.pretrained.generator import PromptedGenerator  # which brings torch

    corpus = Paths(run / "work/results", CORPUS)
    models = [run / f"{name}.safetensors" for name in ("rewriter", "generator")]
    splits = {
        "valid": corpus.of_corpus("valid.jsonl"),
        "train": corpus.of_corpus("unfiltered.jsonl"),
    }
    if missing := [path for path in [*models, *splits.values()] if not path.is_file()]:
        raise SentiError(f"--model needs a whole folder of `senti train`; there is no {missing[0]}")
    rewriter, generator = (load_model(path, "auto") for path in models)
    if not set(labels) == set(rewriter.labels) == set(generator.labels):
        raise SentiError(
            f"the models in {run} have the labels {', '.join(generator.labels)}, "
            f"and these reviews have {', '.join(sorted(labels))}"
        )
    uses = {
        digest(text): name
        for name, path in splits.items()
        for sentence in read_sentences(path)
        for text in split_sentences(sentence.text)
    }

    def used_in(review: Sentence) -> Split | None:
        found = {uses.get(digest(text)) for text in split_sentences(review.text)}
        return "train" if "train" in found else "valid" if "valid" in found else None

    pretrained = isinstance(rewriter, Reviser) and isinstance(generator, PromptedGenerator)
    return Models(
        folder, turner=Turner(rewriter), generator=generator, pretrained=pretrained, used_in=used_in
    )


def as_path(value: Any, wanted: str) -> Path:
    if not isinstance(value, str | PathLike):
        raise SentiError(f"{wanted}, not {type(value).__name__}")
    return Path(value)


def check_out(out: Path, source: Path | pd.DataFrame) -> None:
    if suffix(out) not in FORMATS:
        raise SentiError(f"--out must end in one of {', '.join(FORMATS)}, unlike {out}")
    if isinstance(source, Path) and source.exists():
        is_same = out.exists() and out.samefile(source)
        if is_same or out.resolve().is_relative_to(source.resolve()):
            raise SentiError(f"{out} would change the input; give --out another file")
    if out.exists() and not out.is_file():
        raise SentiError(f"{out} exists and is no plain file")
    try:
        out.resolve().parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out.resolve().parent).close()
    except OSError as error:
        raise SentiError(f"cannot write {out}: {error.strerror}") from error


def summary(sheet: Sheet, outcome: Outcome) -> Iterator[str]:
    origins = Counter(REWRITTEN if source else GENERATED for _, source in outcome.new)
    labels = Counter(row.label for row in [*sheet.reviews, *(row for row, _ in outcome.new)])
    yield (
        f"{len(sheet.frame):,} real rows, {origins[REWRITTEN]:,} rewritten and "
        f"{origins[GENERATED]:,} generated. Labels: "
        + ", ".join(f"{count:,} {label}" for label, count in sorted(labels.items()))
        + "."
    )
    yield outcome.verdict()
    if max(labels.values()) > 1.2 * min(labels.values()):
        yield "The labels are uneven, so train with class weights."
    if (names := sheet.added_names()) != ["origin", "source_row"]:
        yield f"As your table uses their usual names, the added columns are {' and '.join(names)}."
    yield WARNING


def augment(source: Any, out: Any, model: Any, say: Say, **reading: Any) -> pd.DataFrame:
    if not isinstance(source, pd.DataFrame):
        source = as_path(source, "the reviews must be a DataFrame or a path")
    out = None if out is None else as_path(out, "`out` must be a path")
    model = None if model is None else as_path(model, "`model` must be a folder's path")
    if out:
        check_out(out, source)
    sheet = Sheet(source, validated(Reading, reading))
    if out:
        sheet.check_fits(out)
    say([sheet.description])
    with TemporaryDirectory() as scratch:
        labels, folder = sheet.text_place, Path(scratch)
        models = trained_in(model, folder, labels) if model else Models(folder, device="auto")
        outcome = new_rows(sheet.reviews, models, say)
    frame, lines = sheet.extended(outcome.new), list(summary(sheet, outcome))
    if out:
        with replacing(out) as file:
            file.write(sheet.content(frame, out))
    say(lines)
    gain = outcome.gain and outcome.gain._asdict()
    frame.attrs = {"mix": outcome.mix._asdict(), "gain": gain, "report": "\n".join(lines)}
    return frame
