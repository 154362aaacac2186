"""Keeping a failed job out of Snakemake's records."""

from pathlib import Path
from typing import Any


def record_finished_jobs_only(persistence: Any) -> None:
    """Snakemake 9 records a job's new parameters even if it fails.

    The next build then sees no change, and keeps the tables that the old parameters gave.
    """
    record = persistence.finished

    async def record_if_finished(job: Any) -> None:
        if all(Path(output).exists() for output in job.output):
            await record(job)

    persistence.finished = record_if_finished
