"""What surrounds a job: its log, its processor time, and one clear line for a fault."""

import json
import logging
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from senti.errors import SentiError
from senti.files import sha256
from senti.process import collect_seldom

log = logging.getLogger("senti")
MANIFEST = Path("manifest.json")  # a restored archive has one


class LogFile(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported once, by the write of a result that it stops."""


@contextmanager
def logged(path: Path) -> Iterator[None]:
    """The package's messages go to `path`, and its warnings to the terminal too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file, terminal = LogFile(path, "w", "utf-8"), logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    before, start = (log.handlers, log.propagate, log.level), time.process_time()
    log.handlers, log.propagate = [file, terminal], False
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.handlers, log.propagate, level = before
        log.setLevel(level)
        with suppress(OSError), path.with_suffix(".seconds").open("a") as times:
            print(f"{time.process_time() - start:.1f}", file=times)
            file.close()


def compare_with_archive(outputs: list[str]) -> None:
    """Another corpus would train other models in the place of the archived ones."""
    archived = json.loads(MANIFEST.read_bytes()).get("corpora", {}) if MANIFEST.exists() else {}
    for path in map(Path, outputs):
        if (checksum := archived.get(path.as_posix())) and checksum != sha256(path):
            raise SentiError(
                f"{path} is not the archive's: its SHA-256 starts {sha256(path)[:12]}, not "
                f"{checksum[:12]}. Bring back the corpus's files and settings, or delete "
                f"{MANIFEST} to replace the archived models with new ones"
            )


@contextmanager
def stoppable() -> Iterator[None]:
    """Ctrl-C and `kill` leave no traceback, and the job's time is still recorded."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except SystemExit as stop:
        is_submitted = {"SENTI_SLURM", "SLURM_JOB_ID"} <= os.environ.keys()
        if is_submitted and stop.code == 128 + signal.SIGTERM:
            time.sleep(30)  # pre-empted with a grace time, it is requeued unless it fails first
        raise


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[dict[str, Path], Path]]:
    """For a rule's script. Gives the job's named inputs and its first output."""
    collect_seldom()
    files = {name: Path(path) for name, path in snakemake.input.items() if isinstance(path, str)}
    with stoppable(), logged(Path(snakemake.log[0])):
        try:
            yield files, Path(*snakemake.output[:1])
        except (SentiError, OSError) as error:
            log.error("Error: %s", error)
            sys.exit(1)
        except Exception:
            log.exception("The job failed unexpectedly")
            sys.exit(1)
