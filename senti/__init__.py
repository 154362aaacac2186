"""Flip the sentiment of a sentence, or generate sentences that have one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from senti.errors import SentiError

if TYPE_CHECKING:  # importing senti stays quick
    from pandas import DataFrame

    from senti.generating import Generator
    from senti.rewriting import Rewriter

__all__ = ["Run", "SentiError", "augment", "load", "score", "train"]


@dataclass
class Run:
    rewriter: "Rewriter" = field(repr=False)
    generator: "Generator" = field(repr=False)
    report: Path


def reading(text: object, label: object, scale: str | None, encoding: str) -> dict[str, Any]:
    text, label = (None if column is None else str(column) for column in (text, label))
    return {"text_column": text, "label_column": label, "scale": scale, "encoding": encoding}


def augment(
    reviews: "DataFrame | str | PathLike[str]",
    out: str | PathLike[str] | None = None,
    *,
    text: str | int | None = None,
    label: str | int | None = None,
    scale: str | None = None,
    encoding: str = "utf-8",
    model: str | PathLike[str] | None = None,
) -> "DataFrame":
    """The given rows and new ones, as `senti augment` writes them. `.attrs` holds the report."""
    from senti.augmenting import command

    try:
        return command.augment(
            reviews,
            out,
            model,
            lambda lines: print(*lines, sep="\n", flush=True),
            **reading(text, label, scale, encoding),
        )
    except OSError as error:
        raise SentiError(str(error)) from error


def load(path: str | PathLike[str], device: str = "cpu") -> Any:
    """Open a model file: a rewriter has `rewrite(texts, to)`, a generator `generate(label, n)`.

    `"english"` names the rewriter that comes with the package. On the device `"auto"`, a reviser
    takes a GPU if there is one, and the word-level models, which are small, stay on the CPU.
    """
    from senti.methods import ENGLISH
    from senti.training.model_file import load_model

    file = ENGLISH if path == "english" else Path(path)
    if device != "auto":
        return load_model(file, device)
    model = load_model(file)
    if getattr(model, "device", None) == "cpu":  # a name and no torch.device: it is opened on use
        model.device = device
    return model


def score(
    *outputs: "DataFrame | str | PathLike[str]",
    corpus: str | None = None,
    to: str | None = None,
    source: str | PathLike[str] | None = None,
    per_label: bool = False,
    seeds: bool = False,
    against: str | Sequence[str] = (),
) -> "DataFrame":
    """Score rewrites or samples as `senti score` does: a row for each system and metric."""
    from senti import scoring

    given = [Path(one) if isinstance(one, str | PathLike) else one for one in outputs]
    others = [against] if isinstance(against, str) else against
    try:
        sources = Path(source) if source else None
        return scoring.score(given, corpus, to, sources, per_label, seeds, others)
    except OSError as error:
        raise SentiError(str(error)) from error


def train(
    reviews: "DataFrame | str | PathLike[str]",
    out: str | PathLike[str],
    *,
    text: str | int | None = None,
    label: str | int | None = None,
    scale: str | None = None,
    encoding: str = "utf-8",
    base: str | PathLike[str] | None = None,
    device: str = "auto",
    config: Mapping[str, Any] | str | PathLike[str] | None = None,
    profile: str | None = None,
) -> Run:
    """Train a rewriter and a generator into the folder `out`, as `senti train` does.

    `base` is `"english"` by default, a BART model's name or folder, or `"none"` for the editor.
    """
    from senti.workflow import own

    try:
        rewriter, generator, report = own.train(
            Path(reviews) if isinstance(reviews, str | PathLike) else reviews,
            Path(out),
            lambda lines: print(*lines, sep="\n", flush=True),
            base=None if base is None else str(base),
            device=device,
            config=config if config is None or isinstance(config, Mapping) else Path(config),
            profile=profile,
            **reading(text, label, scale, encoding),
        )
    except OSError as error:
        raise SentiError(str(error)) from error
    return Run(load(rewriter), load(generator), report)
