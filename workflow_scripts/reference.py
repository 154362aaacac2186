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

from senti.files import write
from senti.report.archive import portable
from senti.workflow.script import job


def processor() -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return found[1] if found else platform.machine()


def core_minutes(results: Path, seed: int) -> int:
    """Of all the jobs of a seed that have run in this folder."""
    files = results.glob(f"logs/*/*/seed{seed}/**/*.seconds")
    return round(sum(float(run) for file in files for run in file.read_text().split()) / 60)


with job(snakemake):
    config = snakemake.params.config
    results, seeds = Path(config["results"]), config["seeds"]
    commit = subprocess.check_output(["git", "describe", "--always", "--dirty"], text=True).strip()
    shutil.rmtree(results / "reference", ignore_errors=True)
    for path in map(Path, snakemake.input):
        write(results / "reference" / path.relative_to(results), path.read_bytes())
    record = {
        "commit": commit,
        "date": date.today().isoformat(),
        "seeds": seeds,
        "hardware": f"{os.cpu_count()} cores of {processor()}",
        "core_minutes_of_slowest_seed": max(core_minutes(results, seed) for seed in seeds),
        "torch": version("torch"),
    }
    write(results / "reference/provenance.yaml", yaml.safe_dump(record, sort_keys=False))
    write(results / "reference/config.yaml", yaml.safe_dump(portable(config), sort_keys=False))
