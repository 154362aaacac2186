"""Seeing each submitted job to its end, by Slurm's own commands.

Snakemake retries every failure or none, and its plugin waits for ever on a job that was pre-empted
or cannot start. So the profile retries nothing, and this requeues the jobs that can go on.
"""

import logging
import os
import re
import signal
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from senti.errors import SentiError

log = logging.getLogger(__name__)
POLL_SECONDS = 10
LAST_SECONDS = re.compile(r"0:[01]\d|INVALID")  # two polls; past the limit, squeue says INVALID
RESUMES = re.compile(r"rule_(train|english|filter_classifier|evaluator)")  # from a checkpoint
MOST_EXTENSIONS = 15
NEVER_STARTS = re.compile(  # from the reason codes in squeue's manual
    r"Partition(Config|NodeLimit|TimeLimit)|BadConstraints|MaxMemPerLimit|Invalid|NotAllowed"
    r"|PerJob|PerNode|QOSMin|JobHoldMaxRequeue|requeued held"
)


class Job(NamedTuple):
    """The fields have squeue's names."""

    jobid: str
    name: str
    state: str
    reason: str
    timeleft: str
    preempttime: str
    comment: str
    workdir: str


def slurm(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", "").strip() or error
        raise SentiError(f"{command[0]} failed: {cause}") from error


def submitted_here() -> list[Job]:
    fields = ",".join(f"{field}:\t" for field in Job._fields)
    lines = slurm("squeue", "--me", "--noheader", "--states=all", f"--Format={fields}").splitlines()
    jobs = (Job(*line.split("\t")[: len(Job._fields)]) for line in lines if "\tsenti_" in line)
    return [job for job in jobs if Path(job.workdir) == Path.cwd()]


class Watcher:
    def __init__(self, status_command: str) -> None:
        self.by_accounting = status_command == "sacct"
        if self.by_accounting:
            slurm("sacct")  # without accounting, nothing could tell that a job has ended
        self.earlier = {job.jobid for job in submitted_here()}
        self.extensions = Counter[str]()

    def tend(self, job: Job) -> None:
        running = job.state == "RUNNING"
        if job.state == "PREEMPTED" or (running and job.preempttime[:1].isdigit()):
            self.requeue(job, "was pre-empted")
        elif running and RESUMES.match(job.comment) and LAST_SECONDS.fullmatch(job.timeleft):
            self.extensions[job.jobid] += 1
            if self.extensions[job.jobid] <= MOST_EXTENSIONS:
                self.requeue(job, "has reached its time limit")
        elif job.state == "PENDING" and NEVER_STARTS.search(job.reason):
            slurm("scancel", job.jobid)
            log.error(
                "Slurm can never start job %s (%s): %s. It is cancelled. Change its partition or "
                "resources in slurm/config.yaml.",
                *(job.jobid, job.comment, job.reason),
            )
        elif job.state == "CANCELLED" and self.by_accounting:
            self.stop_build(job, "was cancelled")  # the plugin misreads sacct's "CANCELLED by 123"

    def requeue(self, job: Job, why: str) -> None:
        try:
            slurm("scontrol", "requeue", job.jobid)
        except SentiError as error:
            if job.state != "PREEMPTED":
                raise
            self.stop_build(job, f"{why}, and {error}")
        else:
            log.warning("Slurm job %s (%s) %s. It is requeued.", job.jobid, job.comment, why)

    def stop_build(self, job: Job, why: str) -> None:
        """As Ctrl-C does: the other jobs save their checkpoints."""
        log.error("Slurm job %s (%s) %s. The same command goes on.", job.jobid, job.comment, why)
        os.kill(os.getpid(), signal.SIGINT)
        raise SystemExit  # of this thread: a second Ctrl-C would cut Snakemake's clearing up short

    def run(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            try:
                for job in submitted_here():
                    if job.jobid not in self.earlier:
                        self.tend(job)
            except SentiError as error:  # a busy controller may answer the next time
                log.warning("%s", error)


def watch(status_command: str) -> None:
    """For as long as this process lives."""
    threading.Thread(target=Watcher(status_command).run, daemon=True).start()
