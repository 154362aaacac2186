"""Flip the sentiment of a sentence, or generate sentences that have one."""

from os import PathLike
from typing import Any


def load(path: str | PathLike[str], device: str = "cpu") -> Any:
    """Open a model file: a rewriter has `rewrite(texts, to)`, a generator `generate(label, n)`."""
    from pathlib import Path

    from senti.training.model_file import load_model

    return load_model(Path(path), device)
