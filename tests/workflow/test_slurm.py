import os
import shutil
import subprocess
import time

import pytest

from tests.workflow.cluster import cluster
from tests.workflow.project import Project

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (
            os.environ.get("SENTI_REQUIRE_SLURM")
            or (shutil.which("slurmctld") and os.geteuid() == 0)
        ),
        reason="needs root and Debian's Slurm packages",
    ),
]
SLURM = [
    "--profile",
    "slurm",
    "--slurm-init-seconds-before-status-checks",
    "1",
    "--seconds-between-status-checks",
    "2",
]


def jobs(login, *options):
    return subprocess.check_output(
        [*login, "squeue", "--noheader", *options], text=True
    ).splitlines()


def test_a_cancelled_job_is_retried_with_more_time_and_goes_on(tmp_path):
    project = Project.create(tmp_path)
    project.configure("{checkpoint_seconds: 1, build: {corpora: [other]}}")
    project.configure("systems: {rnnlm: {settings: {epochs: 150}}}")
    with (
        cluster(tmp_path) as login,
        subprocess.Popen([*login, *project.command("results/table1.csv", *SLURM)]) as build,
    ):
        while not (project / "results/runs/other/rnnlm/seed0/model.checkpoint").exists():
            assert build.poll() is None
            time.sleep(0.1)
        (training,) = (
            job.split()[0] for job in jobs(login, "--format=%i %k") if "rule_train" in job
        )
        subprocess.run([*login, "scancel", training], check=True)
        assert build.wait() == 0
        history = jobs(login, "--states=all", "--sort=i", "--format=%T %l %k")
    attempts = [job.split()[:2] for job in history if "rule_train" in job]
    assert attempts == [["CANCELLED", "2:00:00"], ["COMPLETED", "4:00:00"]]
    assert len(history) == 3  # and the evaluator: small jobs stay local
    assert "resuming" in (project / "results/logs/other/rnnlm/seed0/train.log").read_text()
    assert "other,rnnlm,novelty" in (project / "results/table1.csv").read_text()
    assert project.planned("results/table1.csv") == set()


def test_under_auto_training_asks_for_a_gpu_and_will_not_do_without(tmp_path):
    project = Project.create(tmp_path)
    project.configure("device: auto")
    command = project.command(
        "results/corpora/other/evaluator.safetensors", *SLURM, "--retries", "0"
    )
    with cluster(tmp_path) as login:
        assert subprocess.run([*login, *command]).returncode == 1
        assert "gpu" in jobs(login, "--states=all", "--Format=tres-per-job")[0]
    assert "was given a GPU" in (project / "results/logs/other/evaluator.log").read_text()
