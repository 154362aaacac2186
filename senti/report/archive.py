"""A run as one file: building it, checking it against its manifest, and unpacking it."""

import gzip
import hashlib
import io
import json
import os
import platform
import re
import shutil
import subprocess
import tarfile
import tomllib
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import distributions, requires, version
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, NamedTuple

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from senti.data.sentences import Sentence, json_line, read_sentences
from senti.errors import SentiError
from senti.files import atomic, keep, sha256
from senti.report.layout import Paths

FORMAT = 2
MANIFEST = "manifest.json"
PACKAGE = Path(__file__).parents[1]
PROFILE = "slurm/config.yaml"
WORKFLOW = (
    "Snakefile", "Makefile", "pyproject.toml", "README.md", "CHANGELOG.md", "CITATION.cff",
    "LICENSE", "docs/**/*.md", "rules/*.smk", "envs/*.yaml", "workflow_scripts/*.py",
    "profiles/default/config.yaml", PROFILE, "config/own.yaml",
)  # fmt: skip
SITE_NAMES = re.compile(r'^( *)(slurm_\w+:|gpu_model:)(?! ""$).*', re.M)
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


def commit_of(workflow: Path) -> str | None:
    """With `-dirty` if files were edited since. A restored folder has its archive's."""
    if (workflow / ".git").exists() and shutil.which("git"):
        command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        found = subprocess.run(command, cwd=workflow, capture_output=True, text=True)
        return found.stdout.strip() or None
    restored = workflow / MANIFEST
    return json.loads(restored.read_bytes()).get("commit") if restored.exists() else None


def lock_file(workflow: Path) -> str:
    """For pip: the installed version of each library that senti needs, and that those need."""
    project = workflow / "pyproject.toml"  # which a wheel lacks
    own = tomllib.loads(project.read_text("utf-8"))["project"] if project.exists() else {}
    waiting = [(line, "") for line in own.get("dependencies") or requires("senti") or []]
    seen = set[tuple[str, str]]()
    while waiting:
        line, extra = waiting.pop()
        needed = Requirement(line)
        if not needed.marker or needed.marker.evaluate({"extra": extra}):
            new = {(canonicalize_name(needed.name), one) for one in ("", *needed.extras)} - seen
            seen |= new
            waiting += [(further, one) for name, one in new for further in requires(name) or []]
    # PyPI has no builds with a suffix such as `+cpu`.
    return "".join(sorted({f"{name}=={version(name).partition('+')[0]}\n" for name, _ in seen}))


def inside(path: str, otherwise: str) -> str:
    return os.path.normpath(path) if stays_inside(path) else otherwise


def portable(config: dict[str, Any]) -> dict[str, Any]:
    """A copy of the config, with every path that leaves the working folder brought inside it."""

    def local(path: str, folder: str = "data") -> str:
        return inside(path, f"{folder}/{PurePath(path).name}")

    values = json.loads(json.dumps(config))
    values |= {key: inside(config[key], key) for key in ("results", "ratings")}
    for name, source in values["sources"].items():
        if path := source["path"]:
            checksum = sha256(Path(path)) if Path(path).is_file() else None
            source.update(path=local(path, f"data/{name}"), sha256=checksum)
    for corpus in values["corpora"].values():
        for part in corpus["parts"] + corpus["more_parts"]:
            for entry in (part, *part["references"]):
                entry["source"] = local(entry["source"])
    for name, entry in values["released"].items():
        files = enumerate(entry["files"].items())
        entry["files"] = {label: local(path, f"data/{name}/{n}") for n, (label, path) in files}
    return values


def own_outputs(config: dict[str, Any], system: str) -> Iterator[str]:
    """The files of an entry under `released` that are not downloaded."""
    for name in config["released"][system]["files"].values():
        if path := config["sources"].get(name, {"path": name})["path"]:
            yield path


def without_site_names(path: Path) -> bytes:
    return SITE_NAMES.sub(r"\1# \2", path.read_text("utf-8")).encode()


def without_folders(path: Path) -> bytes:
    return FOLDERS.sub("", path.read_text("utf-8")).encode()


def without_sources(path: Path) -> bytes:
    """A rewrite's source is a corpus sentence. The first build of a restored run puts it back."""
    return b"".join(json_line(Sentence(row.text, row.label)) for row in read_sentences(path))


READERS = {".log": without_folders, ".jsonl": without_sources}


class Bundle(NamedTuple):
    """What the workflow puts in an archive."""

    config: dict[str, Any]
    workflow: Path
    files: list[Path]  # under the results folder
    released: list[str]  # systems whose outputs it may hold
    page: str
    commit: str | None
    lock: str
    bases: dict[str, dict[str, str]]  # the checksums of each base model's files


def contents(bundle: Bundle) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Each member's name, and how to read it."""
    results, resolved = Path(bundle.config["results"]), portable(bundle.config)
    for name, path in source_files(bundle.workflow).items():
        yield name, partial(without_site_names if name == PROFILE else Path.read_bytes, path)
    for system in bundle.released:
        paths = map(Path, own_outputs(bundle.config, system))
        yield from zip(own_outputs(resolved, system), (p.read_bytes for p in paths), strict=True)
    # The log of a failed split can quote rows of a file.
    logs = [path for path in results.glob("logs/**/*.log") if path.name != "split.log"]
    for path in [*bundle.files, *logs]:
        read = READERS.get(path.suffix, Path.read_bytes)
        yield f"{resolved['results']}/{path.relative_to(results).as_posix()}", partial(read, path)
    yield f"{resolved['results']}/report.html", bundle.page.encode
    yield "requirements.lock", bundle.lock.encode
    yield "config/config.yaml", yaml.safe_dump(resolved, sort_keys=False).encode
    versions = {"python": platform.python_version()} | {d.name: d.version for d in distributions()}
    yield "versions.json", json.dumps(versions, indent=1, sort_keys=True).encode


def write_archive(bundle: Bundle, output: Path) -> None:
    readers, results = dict(contents(bundle)), bundle.config["results"]
    sums = {name: hashlib.sha256(readers[name]()).hexdigest() for name in sorted(readers)}
    splits = [
        Paths(Path(), corpus).of_corpus(f"{split}.jsonl")
        for corpus in bundle.config["build"]["corpora"]
        for split in ("unfiltered", "train", "valid", "test")
    ]
    corpora = {
        (inside(results, "results") / split).as_posix(): sha256(results / split)
        for split in splits
        if (results / split).exists()
    }
    manifest = {
        "format": FORMAT,
        "commit": bundle.commit,
        "bases": bundle.bases,
        "corpora": corpora,
        "files": sums,
    }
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
