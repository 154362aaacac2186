"""Building the archive. It holds no corpus, and nothing about the machine or its user."""

import gzip
import hashlib
import io
import json
import os
import platform
import re
import tarfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.metadata import distributions
from pathlib import Path, PurePath

import yaml

from senti.archive.manifest import FORMAT, MANIFEST, stays_inside
from senti.data.sentences import Sentence, json_line, read_sentences
from senti.files import atomic, sha256
from senti.workflow.config import Config
from senti.workflow.fingerprint import ROOT

WORKFLOW = (
    "Snakefile", "Makefile", "pyproject.toml", "README.md", "LICENSE", "rules/*.smk",
    "envs/*.yaml", "workflow_scripts/*.py", "profiles/default/config.yaml", "config/own.yaml",
)  # fmt: skip
FOLDERS = re.compile(r"""(?<![\w.:/~-])/(?:[^\s/'":,]+/)+""")


def source_files(workflow: Path) -> dict[str, Path]:
    package = [path for suffix in ("py", "html") for path in ROOT.glob(f"senti/**/*.{suffix}")]
    files = {
        p.relative_to(ROOT).as_posix(): p
        for p in package
        if not p.is_relative_to(ROOT / "senti/workflow")
    }
    return files | {
        p.relative_to(workflow).as_posix(): p for g in WORKFLOW for p in workflow.glob(g)
    }


def source_digest(workflow: Path) -> str:
    sums = sorted((name, sha256(path)) for name, path in source_files(workflow).items())
    return hashlib.sha256(repr(sums).encode()).hexdigest()[:16]


def inside(path: str, otherwise: str) -> str:
    return os.path.normpath(path) if stays_inside(path) else otherwise


def portable(config: Config) -> dict[str, object]:
    """The config, with every path that leaves the working folder brought inside it."""

    def local(path: str) -> str:
        return inside(path, f"data/{PurePath(path).name}")

    values = config.model_dump(mode="json")
    values |= {
        "results": inside(config.results, "results"),
        "ratings": inside(config.ratings, "ratings"),
    }
    for source in values["sources"].values():
        if path := source["path"]:
            source.update(
                path=local(path), sha256=sha256(Path(path)) if Path(path).is_file() else None
            )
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
    config: Config, workflow: Path, files: Sequence[Path]
) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Each member's name, and how to read it."""
    results, resolved = Path(config.results), portable(config)
    yield from ((name, path.read_bytes) for name, path in source_files(workflow).items())
    for path in [*files, *results.glob("logs/**/*.log")]:
        read = READERS.get(path.suffix, Path.read_bytes)
        yield f"{resolved['results']}/{path.relative_to(results).as_posix()}", partial(read, path)
    yield "config/config.yaml", yaml.safe_dump(resolved, sort_keys=False).encode
    versions = {"python": platform.python_version()} | {d.name: d.version for d in distributions()}
    yield "versions.json", json.dumps(versions, indent=1, sort_keys=True).encode


def write_archive(config: Config, workflow: Path, files: Sequence[Path], output: Path) -> None:
    readers = dict(contents(config, workflow, files))
    sums = {name: hashlib.sha256(readers[name]()).hexdigest() for name in sorted(readers)}
    splits = [
        Path(config.results, "corpora", c, f"{s}.jsonl")
        for c in config.build.corpora
        for s in ("train", "valid", "test")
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
