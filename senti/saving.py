"""The file that a user names with --out: its kind, and replacing it."""

import gzip
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from senti.files import atomic


def suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def replacing(path: Path) -> Iterator[Any]:
    """As `atomic`, but it follows a link, keeps the file's permissions, and packs a .gz file."""
    with atomic(path.resolve()) as file:
        if path.exists():
            shutil.copymode(path, file.name)
        if path.suffix.lower() != ".gz":
            yield file
        else:
            with gzip.GzipFile(path, "wb", fileobj=file, mtime=0) as packed:
                yield packed
