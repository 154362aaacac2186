"""Copy numeric tables and figures to reference/, with a record of what made them."""

import os
import platform
import re
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from senti.files import write
from senti.report.archive import portable
from senti.training.devices import cpu_has_bfloat16
from senti.workflow.script import job


def processor() -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return found[1] if found else platform.machine()


def core_minutes(results: Path, seed: int) -> int:
    """Of all the jobs of a seed that have run in this folder."""
    files = results.glob(f"logs/*/*/seed{seed}/**/*.seconds")
    return round(sum(float(run) for file in files for run in file.read_text().split()) / 60)


def earlier_augmentation(folder: Path) -> dict[str, Any]:
    """What made the table that is there now."""
    record = yaml.safe_load((folder / "provenance.yaml").read_bytes())
    return record.get("augmentation") or {
        key: record[key] for key in ("commit", "date", "hardware")
    }


with job(snakemake):
    config = snakemake.params.config
    results, seeds = Path(config["results"]), config["seeds"]
    folder = results / "reference"
    copies = {folder / path.relative_to(results): path for path in map(Path, snakemake.input)}
    record = {
        "commit": snakemake.params.commit,
        "date": date.today().isoformat(),
        "seeds": seeds,
        "hardware": f"{os.cpu_count()} cores of {processor()}",
        "bfloat16": cpu_has_bfloat16(),
        "core_minutes_of_slowest_seed": max(core_minutes(results, seed) for seed in seeds),
        "torch": version("torch"),
    }
    # That table is built only on request, so it outlives a build without it.
    if kept := set(folder.glob("augmentation.*")) - set(copies):
        record["augmentation"] = earlier_augmentation(folder)
    for file in set(folder.rglob("*.*")) - kept:
        file.unlink()
    for copy, path in copies.items():
        write(copy, path.read_bytes())
    write(folder / "provenance.yaml", yaml.safe_dump(record, sort_keys=False))
    write(folder / "config.yaml", yaml.safe_dump(portable(config), sort_keys=False))
