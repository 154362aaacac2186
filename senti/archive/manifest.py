"""Checking an archive against its manifest, and unpacking one that passes."""

import gzip
import hashlib
import json
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from senti.errors import SentiError
from senti.files import atomic, keep

FORMAT = 1
MANIFEST = "manifest.json"
DAMAGE = tarfile.TarError, OSError, EOFError, zlib.error, ValueError, KeyError, TypeError


def members(path: Path) -> Iterator[tuple[str, IO[bytes] | None]]:
    """Each member's name, and its content if it is a plain file."""
    with gzip.open(path) as unzipped, tarfile.open(fileobj=unzipped, mode="r|") as tar:
        for member in tar:
            if not member.isdir():
                content = tar.extractfile(member) if member.isfile() else None
                yield member.name.removeprefix("./"), content
        while unzipped.read(2**20):  # gzip's own checksum is at the very end
            pass


def stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and not set(name) & set("\\:")


def faults(path: Path) -> list[str]:
    """One line for each changed, missing or extra file."""
    found: dict[str, str] = {}
    problems, listed = [], None
    try:
        for name, content in members(path):
            if content is None or name in found or not stays_inside(name):
                problems.append(f"extra: {name}")
            elif name == MANIFEST:
                manifest, found[name] = json.load(content), ""
                if manifest["format"] > FORMAT:
                    raise SentiError(
                        f"{path} has format {manifest['format']}; it needs a newer senti"
                    )
                listed = {**manifest["files"], MANIFEST: ""}
            else:
                found[name] = hashlib.file_digest(content, "sha256").hexdigest()  # type: ignore[call-overload]
    except DAMAGE as error:
        problems.append(f"damaged: {path.name} ({error})")
    if listed is None:
        return [*problems, f"missing: {MANIFEST}"]
    for name in sorted(listed.keys() | found.keys()):
        if listed.get(name) != found.get(name):
            kind = "extra" if name not in listed else "missing" if name not in found else "changed"
            problems.append(f"{kind}: {name}")
    return problems


def verify(path: Path) -> None:
    if problems := faults(path):
        raise SentiError("\n".join([f"{path} does not match its manifest", *problems]))


def restore(path: Path, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SentiError(f"{folder} is not an empty folder; nothing was written")
    verify(path)
    for name, content in members(path):
        assert content
        with atomic(folder / name) as stream:
            shutil.copyfileobj(content, stream)
    # Newer models make the first build redo all that follows them, and so record what it came from.
    for model in folder.rglob("*.safetensors"):
        model.touch()
        keep(model)
