"""Running the workflow in a folder of the user's, and handing over what it made."""

import fcntl
import re
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml

from senti.data.inspection import Inspection
from senti.data.sentences import json_line
from senti.errors import SentiError
from senti.files import write
from senti.own.recipe import recipe

PACKAGE = Path(__file__).parents[1]
WORKFLOW = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent  # a checkout
MARKER = ".senti-run"
SOURCE = "reviews.jsonl"
PRODUCTS = {
    "rewriter.safetensors": "results/runs/reviews/editor/seed0/model.safetensors",
    "generator.safetensors": "results/runs/reviews/sentigan/seed0/model.safetensors",
    "report.html": "results/report.html",
}


def check_folder(out: Path, file: Path) -> None:
    if out.exists() and not (out / MARKER).exists() and (not out.is_dir() or any(out.iterdir())):
        raise SentiError(f"{out} exists and is not from `senti train`; give --out a new folder")
    source, work = file.resolve(), (out / "work").resolve()
    if source.is_relative_to(work) or out.resolve().is_relative_to(source):
        raise SentiError(f"{file} and the work under {out} must not lie inside each other")


@contextmanager
def claimed(out: Path) -> Iterator[int]:
    """A lock that ends with the processes that hold it, so that a kill leaves none behind."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        marker = (out / MARKER).open("a")
    except OSError as error:
        raise SentiError(f"cannot write to {out}: {error.strerror}") from error
    with marker:
        try:
            fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise SentiError(f"another `senti train` is at work in {out}") from error
        yield marker.fileno()


def update(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        write(path, content)


def profile_options(profile: str | None) -> list[str]:
    """A folder here, one that senti brings, or else a name that Snakemake knows."""
    if profile is None:
        return []
    folders = (path for path in (Path(profile), WORKFLOW / profile) if path.is_dir())
    return ["--profile", next((str(path.resolve()) for path in folders), profile)]


def default_options() -> list[str]:
    """The default profile as options, since Snakemake announces a profile however quiet it is."""
    profile = yaml.safe_load((WORKFLOW / "profiles/default/config.yaml").read_bytes())
    return [f"--{key}" if value is True else f"--{key}={value}" for key, value in profile.items()]


def run_snakemake(work: Path, options: Sequence[str], lock: int) -> None:
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(WORKFLOW / "Snakefile")]
    command += ["--workflow-profile", "none", *default_options(), "--nolock", *options]
    # A quiet Snakemake also keeps a bad config to itself, so ask first.
    check = subprocess.run([*command, "--dry-run"], cwd=work, capture_output=True, text=True)
    if check.returncode:
        said = re.search(r"Invalid config.*", check.stdout + check.stderr)
        raise SentiError(said[0] if said else check.stdout + check.stderr)
    command += ["--quiet", "progress", "rules"] if "--profile" in options else ["--quiet", "all"]
    # Ctrl-C reaches the jobs too. Wait while they save their state.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        status = subprocess.run(command, cwd=work, pass_fds=[lock], check=False).returncode
    finally:
        signal.signal(signal.SIGINT, before)
    if status:
        raise SentiError(
            f"training stopped; the same command goes on from here. Logs: {work}/results/logs"
        )


def build(
    inspection: Inspection, out: Path, profile: str | None, device: str, config: Path | None
) -> None:
    work, settings = out / "work", recipe(inspection, SOURCE) | {"device": device}
    files = [WORKFLOW / "config/own.yaml", "recipe.yaml", *([config.resolve()] if config else [])]
    with claimed(out) as lock:
        update(work / SOURCE, b"".join(map(json_line, inspection.reviews.labelled)))
        update(work / "recipe.yaml", yaml.safe_dump(settings).encode())
        run_snakemake(work, [*profile_options(profile), "--configfile", *map(str, files)], lock)
        for name, made in PRODUCTS.items():
            update(out / name, (work / made).read_bytes())
