"""Measuring time and memory, and keeping the figures."""

import json
import os
import resource
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from senti.files import write

Result = dict[str, float]
WHO = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)


def apart(work: Callable[..., Result], *arguments: object) -> Result:
    """On one thread in a process of its own, so that its peak memory is its own."""
    os.environ["OMP_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        return process.submit(work, *arguments).result()


def processor_time() -> float:
    """Of this process and of the commands that it ran. Other work on the machine adds little."""
    return sum(used.ru_utime + used.ru_stime for used in map(resource.getrusage, WHO))


def peak_megabytes() -> float:
    return max(resource.getrusage(who).ru_maxrss for who in WHO) / 1024


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = processor_time()
        work()
        times.append(processor_time() - start)
    return min(times)


def compare(ours: Callable[[], object], baseline: Callable[[], object], repeats: int = 2) -> Result:
    """Memory is read before the baseline runs."""
    fast = seconds(ours, repeats)
    peak = peak_megabytes()
    slow = seconds(baseline, repeats)
    return {"ours": fast, "baseline": slow, "ratio": slow / fast, "peak_mb": peak}


def keep(
    output: Path, figures: object, header: Sequence[str], rows: Sequence[Sequence[str]]
) -> None:
    """The figures as JSON, and beside them as a Markdown table."""
    write(output, json.dumps(figures, indent=1))
    lines = (f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
    write(output.with_suffix(".md"), "".join(lines))
