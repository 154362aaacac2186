"""What surrounds a job: its log, its processor time, and one clear line for a fault."""

import gc
import logging
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from senti.errors import SentiError

log = logging.getLogger("senti")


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


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[dict[str, Path], Path]]:
    """For a rule's script. Gives the job's named inputs and its first output."""
    gc.set_threshold(100_000)  # else collecting takes a third of the time of importing torch
    for number in (signal.SIGINT, signal.SIGTERM):  # no traceback, and its time is still recorded
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    files = {name: Path(path) for name, path in snakemake.input.items() if isinstance(path, str)}
    with logged(Path(snakemake.log[0])):
        try:
            yield files, Path(*snakemake.output[:1])
        except (SentiError, OSError) as error:
            log.error("Error: %s", error)
            sys.exit(1)
        except Exception:
            log.exception("The job failed unexpectedly")
            sys.exit(1)
    gc.freeze()  # likewise at exit
