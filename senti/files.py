"""Writing a file so that it is whole or absent, and checksums."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from senti.errors import SentiError


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` only once the block has ended without error."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    except OSError as error:
        raise SentiError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write(path: Path, content: str | bytes) -> None:
    with atomic(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def kept_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.kept")


def second_name(path: Path, name: Path) -> None:
    """A hard link takes no room, so this works on a full disk too."""
    name.unlink(missing_ok=True)
    try:
        name.hardlink_to(path)
    except OSError:  # not every file system has them
        write(name, path.read_bytes())


def keep(path: Path) -> None:
    """Save a costly file from Snakemake, which deletes a job's outputs before running it."""
    second_name(path, kept_name(path))
