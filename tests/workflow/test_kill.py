import os
import signal
import subprocess
import time

import pytest

from tests.workflow.project import Project

MOMENTS = [
    "corpora/demo/filter_classifier.checkpoint",
    "runs/demo/smae/seed0/model.checkpoint",
    "runs/demo/sentigan/seed0/model.checkpoint",
    "runs/demo/smae/seed0/outputs.jsonl",
]


@pytest.mark.slow
def test_a_build_killed_four_times_equals_an_uninterrupted_one(built, tmp_path):
    project, waiting = Project.create(tmp_path), set(MOMENTS)
    project.configure("checkpoint_seconds: 0")
    while waiting:
        with subprocess.Popen(project.command(), cwd=tmp_path, start_new_session=True) as build:
            while not (come := [name for name in waiting if (project / "results" / name).exists()]):
                assert build.poll() is None
                time.sleep(0.005)
            os.killpg(build.pid, signal.SIGKILL)
        waiting.remove(come[0])
        project.run("--unlock")
    project.run()
    patterns = "*.safetensors", "*.jsonl", "*.csv"
    assert project.sums(*patterns) == built.sums(*patterns)
