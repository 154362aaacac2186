import csv
import os
import signal
import site
import subprocess
import sys
import time
from pathlib import Path

import pytest

from senti.data.demo import demo_sentences
from tests.workflow.project import Project

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def senti(tmp_path_factory):
    """The command of a new environment that holds the wheel, and borrows this one's libraries."""
    folder = tmp_path_factory.mktemp("wheel")
    source = Project.create(folder / "source").folder
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", "-q", "-w", folder, source], check=True
    )
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    install = [
        "--python",
        folder / "env/bin/python",
        "install",
        "--no-deps",
        "-q",
        *folder.glob("*.whl"),
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    (next(folder.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(
        site.getsitepackages()[0]
    )
    return folder / "env/bin/senti"


def test_english_works_outside_the_checkout(senti, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    [adapter] = senti.parents[1].glob("lib/*/site-packages/senti/**/english.safetensors")
    assert adapter.stat().st_size <= 12_000_000
    command = [senti, "rewrite", "english", "--to", "positive"]
    flipped = subprocess.check_output(command, input="The soup was terrible.\n", text=True)
    assert flipped.startswith("The soup was ")
    assert "terrible" not in flipped


def test_from_a_review_file_to_two_models_with_ctrl_c_on_the_way(senti, tmp_path, monkeypatch):
    (tmp_path / "my reviews").mkdir()
    monkeypatch.chdir(tmp_path / "my reviews")
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    rows = [
        (
            s.text.capitalize().replace(" .", ".").replace(" ,", ","),
            5 if s.label == "positive" else 1,
        )
        for s in demo_sentences(1500)
    ]
    with Path("it's {mine}.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("Review", "Stars"), *rows, *[("Ring 555-010-4477 or ann@example.org", 1)] * 9]
        )
    Path("small.yaml").write_text(
        "judges: false\n"
        "systems: {sentigan: {settings: {rounds: 2}}, editor: {settings: {filler_size: 32}}}"
    )
    train = [senti, "train", "it's {mine}.csv", "--out", "my run", "--config", "small.yaml"]

    with subprocess.Popen(train, start_new_session=True) as first:
        log = Path("my run/work/results/logs/reviews/editor/seed0/train.log")
        while not (log.exists() and "critic" in log.read_text()):
            assert first.poll() is None
            time.sleep(0.05)
        os.killpg(first.pid, signal.SIGINT)
    assert first.returncode != 0
    subprocess.run(train, check=True)
    assert "resuming" in log.read_text()

    generate = [
        senti,
        "generate",
        "my run/generator.safetensors",
        "--label",
        "negative",
        "-n",
        "200",
        "--seed",
        "0",
    ]
    lines = subprocess.check_output(generate, text=True).splitlines()
    assert len(lines) == 200
    assert all(line[0].isupper() and " ." not in line for line in lines)
    assert b"4477" not in Path("my run/generator.safetensors").read_bytes()
    rewrite = [senti, "rewrite", "my run/rewriter.safetensors", "--to", "positive"]
    flipped = subprocess.check_output(
        rewrite, input="The soup was very bland at noon.\n", text=True
    )
    assert flipped.startswith("The soup was ")
    assert "bland" not in flipped
    assert "The data was" in Path("my run/report.html").read_text()
