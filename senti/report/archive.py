"""A run as one file: building it, checking it against its manifest, and unpacking it."""

import gzip
import hashlib
import io
import json
import os
import platform
import re
import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import distributions
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

import yaml

from senti.data.sentences import Sentence, json_line, read_sentences
from senti.errors import SentiError
from senti.files import atomic, keep, sha256
from senti.report.layout import Paths

FORMAT = 1
MANIFEST = "manifest.json"
PACKAGE = Path(__file__).parents[1]
WORKFLOW = (
    "Snakefile", "Makefile", "pyproject.toml", "README.md", "LICENSE", "rules/*.smk",
    "envs/*.yaml", "workflow_scripts/*.py", "profiles/default/config.yaml", "config/own.yaml",
)  # fmt: skip
FOLDERS = re.compile(r"""(?<![\w.:/~-])/(?:[^\s/'":,]+/)+""")
DAMAGE = tarfile.TarError, OSError, EOFError, zlib.error, ValueError, KeyError, TypeError


def source_files(workflow: Path) -> dict[str, Path]:
    """The package and the workflow, by their names in a checkout."""
    package = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("[!.]*.*") if path.is_file())
    files = {
        f"senti/{path.as_posix()}": PACKAGE / path
        for path in package
        if not {"bundled", "__pycache__"} & set(path.parts)
    }
    found = (path for pattern in WORKFLOW for path in workflow.glob(pattern))
    return files | {path.relative_to(workflow).as_posix(): path for path in found}


def source_digest(workflow: Path) -> str:
    sums = sorted((name, sha256(path)) for name, path in source_files(workflow).items())
    return hashlib.sha256(repr(sums).encode()).hexdigest()[:16]


def inside(path: str, otherwise: str) -> str:
    return os.path.normpath(path) if stays_inside(path) else otherwise


def portable(config: dict[str, Any]) -> dict[str, Any]:
    """A copy of the config, with every path that leaves the working folder brought inside it."""

    def local(path: str) -> str:
        return inside(path, f"data/{PurePath(path).name}")

    values = json.loads(json.dumps(config))
    values |= {key: inside(config[key], key) for key in ("results", "ratings")}
    for source in values["sources"].values():
        if path := source["path"]:
            checksum = sha256(Path(path)) if Path(path).is_file() else None
            source.update(path=local(path), sha256=checksum)
    for corpus in values["corpora"].values():
        for part in corpus["parts"] + corpus["more_parts"]:
            for entry in (part, *part["references"]):
                entry["source"] = local(entry["source"])
    for entry in values["released"].values():
        entry["files"] = {label: local(path) for label, path in entry["files"].items()}
    return values


def without_folders(path: Path) -> bytes:
    return FOLDERS.sub("", path.read_text("utf-8")).encode()


def without_sources(path: Path) -> bytes:
    """A rewrite's source is a corpus sentence. The first build of a restored run puts it back."""
    return b"".join(json_line(Sentence(row.text, row.label)) for row in read_sentences(path))


READERS = {".log": without_folders, ".jsonl": without_sources}


def contents(
    config: dict[str, Any], workflow: Path, files: list[Path], page: str
) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Each member's name, and how to read it."""
    results, resolved = Path(config["results"]), portable(config)
    yield from ((name, path.read_bytes) for name, path in source_files(workflow).items())
    # The log of a failed split can quote rows of a file.
    logs = [path for path in results.glob("logs/**/*.log") if path.name != "split.log"]
    for path in [*files, *logs]:
        read = READERS.get(path.suffix, Path.read_bytes)
        yield f"{resolved['results']}/{path.relative_to(results).as_posix()}", partial(read, path)
    yield f"{resolved['results']}/report.html", page.encode
    yield "config/config.yaml", yaml.safe_dump(resolved, sort_keys=False).encode
    versions = {"python": platform.python_version()} | {d.name: d.version for d in distributions()}
    yield "versions.json", json.dumps(versions, indent=1, sort_keys=True).encode


def write_archive(
    config: dict[str, Any], workflow: Path, files: list[Path], page: str, output: Path
) -> None:
    readers = dict(contents(config, workflow, files, page))
    sums = {name: hashlib.sha256(readers[name]()).hexdigest() for name in sorted(readers)}
    splits = [
        Paths(Path(config["results"]), corpus).of_corpus(f"{split}.jsonl")
        for corpus in config["build"]["corpora"]
        for split in ("train", "valid", "test")
    ]
    corpora = {f"{path.parent.name}/{path.name}": sha256(path) for path in splits if path.exists()}
    manifest = {"format": FORMAT, "files": sums, "corpora": corpora}
    readers[MANIFEST] = json.dumps(manifest, indent=1).encode
    with (
        atomic(output) as stream,
        gzip.GzipFile("", "wb", 1, stream, mtime=0) as zipped,  # weights hardly compress
        tarfile.open(fileobj=zipped, mode="w|") as tar,
    ):
        for name in [MANIFEST, *sums]:
            member, content = tarfile.TarInfo(name), readers[name]()
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))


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
