"""Builds on a real Slurm controller, in a namespace that has no network."""

import json
import os
import shutil
import subprocess
import tarfile
import time
from contextlib import contextmanager

import pytest

from senti.methods.reviser.training import BART, BART_WEIGHTS
from tests.workflow.cluster import cluster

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
MODEL = "results/runs/other/rnnlm/seed0/model.safetensors"
LOG = "results/logs/other/rnnlm/seed0/train.log"
# Stands in for a long training: the first attempt waits for its SIGTERM after three steps.
WAITING = """
import time
from senti.training.trainer import Trainer
def wait(self, descend=Trainer.descend):
    def patient(*arguments):
        descend(self, *arguments)
        if not self.saved and self.done.get(self.phase) == 3:
            open("waiting", "w").close()
            self.stop.wait()
    return patient
Trainer.descend = property(wait)
"""


@pytest.fixture
def site(project):
    """A built project that has lost one model, whose next training will wait to be stopped."""
    shutil.rmtree((project / MODEL).parent)
    script = project / "workflow_scripts/train.py"
    script.write_text(WAITING + script.read_text())
    return project


def fill_in(project, partition):
    profile = project / "slurm/config.yaml"
    text = profile.read_text().replace("# slurm_partition: gpu", f"slurm_partition: {partition}")
    profile.write_text(text)


def history(login, fields="%T %k"):
    command = [*login, "squeue", "--noheader", "--states=all", "--sort=i", f"--format={fields}"]
    return subprocess.check_output(command, text=True).splitlines()


@contextmanager
def building(project, *arguments, status=0):
    """Yields the login node while the build runs. Its messages go to build.txt."""
    with cluster(project.folder) as login, (project / "build.txt").open("w") as messages:
        command = [*login, *project.command(*arguments, "--profile", "slurm")]
        build = subprocess.Popen(command, stdout=messages, stderr=messages)
        yield login, build
        assert build.wait(900) == status, (project / "build.txt").read_text()[-5000:]


def until_it_waits(project, build):
    while not (project / "waiting").exists():
        assert build.poll() is None, (project / "build.txt").read_text()[-5000:]
        time.sleep(0.2)


URGENT = "sbatch --partition=urgent --exclusive --output=/dev/null --wrap=true"


@pytest.mark.parametrize(
    ("partition", "minutes", "disturbance", "said"),
    [
        ("all", 9, URGENT, "was pre-empted"),
        ("graceful", 9, URGENT, "was pre-empted"),
        ("plain", 9, "scontrol requeue 1", ""),
        ("short", 1, "true", "has reached its time limit"),
    ],
    ids=["pre-empted", "pre-empted with grace", "requeued", "out of time"],
)
def test_a_stopped_job_ends_as_if_undisturbed(built, site, partition, minutes, disturbance, said):
    fill_in(site, partition)
    options = "--allowed-rules", "train", "--set-resources", f"train:runtime={minutes}"
    with building(site, MODEL, *options) as (login, build):
        until_it_waits(site, build)
        subprocess.run([*login, *disturbance.split()], check=True)
        build.wait(900)
        own = [job for job in history(login, "%T %l %P %k") if "rule_" in job]
    assert own == [f"COMPLETED {minutes}:00 {partition} rule_train_wildcards_other_rnnlm_0"]
    assert said in (site / "build.txt").read_text()
    assert "resuming" in (site / LOG).read_text()
    assert (site / MODEL).read_bytes() == (built / MODEL).read_bytes()


def test_a_job_that_can_never_start_fails_with_the_reason(site):
    fill_in(site, "short")
    with building(site, MODEL, "--allowed-rules", "train", status=1) as (login, build):
        build.wait(900)
        assert [job.split()[0] for job in history(login)] == ["CANCELLED"]
    assert "can never start job 1 (rule_train_wildcards_other_rnnlm_0): PartitionTimeLimit" in (
        (site / "build.txt").read_text()
    )


def test_a_plain_error_is_submitted_once(site):
    """Here, a job asks for a GPU under `auto`, and will not do without it."""
    site.configure("device: auto")
    with building(site, MODEL, "--allowed-rules", "train", status=1) as (login, build):
        build.wait(900)
        assert history(login, "%T") == ["FAILED"]
    assert "was given a GPU" in (site / LOG).read_text()


def test_once_its_bases_are_fetched_a_reviser_trains_and_is_scored_without_a_network(project):
    project.configure("""
      judges: true
      build: {corpora: [demo], systems: [reviser]}
      tables: {table1: {systems: [reviser]}}
      systems:
        reviser: {corpora: [demo], settings: {sentences: 8, validation_sentences: 4, beams: 2}}
    """)
    project.run("downloads")
    assert len(list(project.folder.glob("results/bases/*/*.json"))) == 4  # BART and three judges
    with building(project, "results/table1.csv") as (login, build):
        build.wait(900)
        jobs = history(login)
    assert jobs == [
        "COMPLETED rule_train_wildcards_demo_reviser_0",
        "COMPLETED rule_scoring_demo_reviser_0_outputs_score",
    ]
    assert "demo,reviser,joint" in (project / "results/table1.csv").read_text()
    assert project.planned("results/table1.csv") == set()
    project.run("results/archive.tar.gz")
    with tarfile.open(project / "results/archive.tar.gz") as archive:
        bases = json.load(archive.extractfile("manifest.json"))["bases"]
    assert bases[f"{BART.name}@{BART.revision}"]["model.safetensors"] == BART_WEIGHTS
