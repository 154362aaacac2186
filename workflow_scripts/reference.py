"""Copy numeric tables and figures to reference/, with a record of what made them."""

import os
import platform
import re
import shutil
import subprocess
from datetime import date
from importlib.metadata import version
from pathlib import Path

import yaml
from pydantic import Json

from senti.archive.bundle import portable
from senti.files import write
from senti.workflow.config import Config
from senti.workflow.script import run


def processor() -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return found[1] if found else platform.machine()


def core_minutes(results: Path, seed: int) -> int:
    """Of all the jobs of a seed that have run in this folder."""
    files = results.glob(f"logs/*/*/seed{seed}/**/*.seconds")
    return round(sum(float(run) for file in files for run in file.read_text().split()) / 60)


def main(config: Json[Config], files: list[Path]) -> None:
    results = Path(config.results)
    commit = subprocess.check_output(["git", "describe", "--always", "--dirty"], text=True).strip()
    shutil.rmtree(results / "reference", ignore_errors=True)
    for path in files:
        write(results / "reference" / path.relative_to(results), path.read_bytes())
    record = {
        "commit": commit,
        "date": date.today().isoformat(),
        "seeds": config.seeds,
        "hardware": f"{os.cpu_count()} cores of {processor()}",
        "core_minutes_of_slowest_seed": max(core_minutes(results, seed) for seed in config.seeds),
        "torch": version("torch"),
    }
    write(results / "reference/provenance.yaml", yaml.safe_dump(record, sort_keys=False))
    write(results / "reference/config.yaml", yaml.safe_dump(portable(config), sort_keys=False))


if __name__ == "__main__":
    run(main)
