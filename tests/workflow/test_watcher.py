"""What the throwaway cluster cannot show, with stand-ins for Slurm's commands."""

import os
import signal

import pytest
import yte

from senti.errors import SentiError
from senti.workflow.slurm import MOST_EXTENSIONS, Job, Watcher
from tests.workflow.project import ROOT

RUNNING = Job("7", "senti_1", "RUNNING", "None", "1:00:05", "N/A", "rule_train_wildcards_a", ".")


@pytest.fixture
def commands(tmp_path, monkeypatch):
    for name in ("squeue", "sacct", "scancel", "scontrol"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{tmp_path}/calls"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def done_to(jobs, commands):
    watcher = Watcher("squeue")
    for job in jobs:
        watcher.tend(job)
    return (commands / "calls").read_text().splitlines()[1:]


def test_a_job_that_never_ends_is_left_to_time_out_at_last(commands):
    jobs = [RUNNING._replace(timeleft="0:12")] * (MOST_EXTENSIONS + 3)
    assert done_to(jobs, commands) == ["scontrol requeue 7"] * MOST_EXTENSIONS


def test_jobs_that_only_wait_or_that_more_time_cannot_cure_are_left_alone(commands):
    waiting = "Priority Resources BeginTime QOSMaxJobsPerUserLimit AssocGrpGRES JobHeldUser".split()
    jobs = [RUNNING._replace(state="PENDING", reason=reason) for reason in waiting]
    jobs += [RUNNING._replace(state=state) for state in ("FAILED", "CANCELLED", "OUT_OF_MEMORY")]
    jobs += [RUNNING, RUNNING._replace(timeleft="0:12", comment="rule_scoring_a")]
    assert done_to(jobs, commands) == []


@pytest.mark.parametrize(("status", "state"), [("sacct", "CANCELLED"), ("squeue", "PREEMPTED")])
def test_a_job_that_the_plugin_would_wait_on_stops_the_build(status, state, commands, monkeypatch):
    signals = []
    monkeypatch.setattr(os, "kill", lambda *sent: signals.append(sent))
    (commands / "scontrol").write_text("#!/bin/sh\nexit 1")
    with pytest.raises(SystemExit):
        Watcher(status).tend(RUNNING._replace(state=state))
    assert signals == [(os.getpid(), signal.SIGINT)]


@pytest.mark.parametrize(
    ("age", "status"),
    [(2, "sacct"), (120, "sacct"), (300, "squeue"), (1200, "squeue"), (0, "squeue")],
)
def test_squeue_is_asked_only_where_it_remembers_long_enough(age, status, commands, monkeypatch):
    monkeypatch.setenv("SENTI_SLURM", "")
    (commands / "scontrol").write_text(f"#!/bin/sh\necho 'MinJobAge     = {age} sec'")
    profile = yte.process_yaml((ROOT / "slurm/config.yaml").read_text())
    assert profile["slurm-status-command"] == status


def test_without_accounting_a_forgetful_cluster_is_refused(commands):
    (commands / "sacct").write_text("#!/bin/sh\necho 'accounting storage is disabled' >&2; exit 1")
    with pytest.raises(SentiError, match="accounting storage is disabled"):
        Watcher("sacct")
