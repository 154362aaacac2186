"""`senti.train` and `senti train`."""

import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import psutil
import pytest
import yaml
from click.testing import CliRunner
from filelock import FileLock

import senti
from senti.cli import main
from senti.data.demo import demo_sentences
from senti.data.inspection import Inspection
from senti.data.reviews import read_reviews
from senti.data.settings import Reading
from senti.training.model_file import read_model_file
from senti.workflow import recipe
from senti.workflow.own import Display
from senti.workflow.recipe import merged
from tests.tiny import TINY
from tests.workflow.project import ROOT

ROWS = [(s.text, 5 if s.label == "positive" else 1) for s in demo_sentences(300)]
REVIEWS = pd.DataFrame([*ROWS, ("Write to ann@example.org today.", 1)], columns=["Review", "Stars"])
SMALL = {
    "judges": False,
    "sampling": {"samples": 20},
    "corpora": {"reviews": {"filter_threshold": 0, "classifier": {"filters": 4, "epochs": 1}}},
    "systems": {name: {"settings": TINY[name]} for name in ("editor", "rnnlm", "sentigan")},
}
PRODUCTS = ["rewriter.safetensors", "generator.safetensors", "report.html"]
OUT = "my {run}"
SCRIPT = f"""
import sys, pandas, senti
print("the script began")
run = senti.train(pandas.read_csv("reviews.csv"), out={OUT!r}, config="small.yaml")
rewrites = run.rewriter.rewrite(["a", "b"], to="positive")
print(len(rewrites), len(run.generator.generate("negative", 3)))
print("snakemake" in sys.modules)
"""
COMMAND = [sys.executable, "-m", "senti", "train", "reviews.csv", "--config", "small.yaml"]


@pytest.fixture(scope="module", autouse=True)
def this_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT))
        yield


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A folder in which a script with no `__main__` guard has trained, and how that ended."""
    folder = tmp_path_factory.mktemp("own")
    REVIEWS.to_csv(folder / "reviews.csv", index=False)
    (folder / "small.yaml").write_text(yaml.safe_dump(SMALL))
    (folder / "script.py").write_text(SCRIPT)
    result = subprocess.run(
        [sys.executable, "script.py"], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return folder, result


@pytest.fixture
def out(first, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first[0], tmp_path / "copy"))
    shutil.rmtree(Path(OUT, "work/results/logs"))
    return Path(OUT)


def products(folder):
    return [(folder / name).read_bytes() for name in PRODUCTS]


def jobs_run(out):
    logs = out / "work/results/logs/reviews"
    return {log.relative_to(logs).with_suffix("").as_posix() for log in logs.rglob("*.log")}


def test_a_script_runs_once_and_starts_no_snakemake(first):
    folder, result = first
    assert (result.stdout + result.stderr).count("the script began") == 1
    assert result.stdout.splitlines()[-2:] == ["2 3", "False"]
    assert not list(folder.rglob(".snakemake"))


def test_the_report_shows_a_row_of_each_label_and_what_was_private(first):
    cells = re.findall(r"<td[^>]*>(.*?)</td>", (first[0] / OUT / "report.html").read_text())
    assert cells[cells.index("an e-mail address") + 1] == "1"
    examples = {(text, int(stars)) for stars, text in pairwise(cells) if stars in ("1", "5")}
    assert {stars for _, stars in examples & set(ROWS)} == {1, 5}


def test_nothing_is_redone_if_nothing_changed_even_from_a_thread(out, first):
    with ThreadPoolExecutor() as pool:
        pool.submit(senti.train, "reviews.csv", out, config=SMALL).result()
    assert jobs_run(out) == set()
    assert products(out) == products(first[0] / OUT)


def test_another_seed_is_handed_over_and_the_corpus_is_kept(out, monkeypatch):
    shown = []
    monkeypatch.setattr(Display, "show", lambda _, who, line: shown.append(line))
    senti.train(REVIEWS, out, config=SMALL | {"seeds": [1]})
    assert [read_model_file(out / name)[0]["seed"] for name in PRODUCTS[:2]] == [1, 1]
    assert all("seed1" in job for job in jobs_run(out))
    timed = re.findall(r"^(\w+), .*%, \d\d:\d\d left$", "\n".join(shown), re.M)
    assert set(timed) == {"editor", "rnnlm", "sentigan"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"sedes": [1]}, "sedes: unknown key"),
        ({"build": {"systems": ["editor"]}}, "needs a system for the task generation"),
        ({"build": {"corpora": ["reviews", "demo"]}}, "build.corpora"),
        ("reviews.csv", "must hold keys"),
        ("gone.yaml", "gone.yaml"),
    ],
)
def test_a_bad_config_is_named_before_anything_is_written(out, config, message):
    with pytest.raises(senti.SentiError, match=message):
        senti.train(REVIEWS, "new", config=config)
    assert not Path("new").exists()


ENGLISH = [(f"The kettle number {n} was a very good one.", n % 2) for n in range(200)]
GERMAN = [(f"Der Kessel Nummer {n} war wirklich nicht schlecht.", n % 2) for n in range(200)]
MOODS = [(text, ["calm", "angry"][label]) for text, label in ENGLISH]
RAMBLING = [(text.replace(".", " and ") * 4, label) for text, label in ENGLISH]
EDITING = {"systems": {"editor": {"settings": {"epochs": 3}}}}


def planned(rows, base=None, config=None):
    reviews = read_reviews(pd.DataFrame(rows, columns=["text", "label"]), Reading())
    return recipe.planned(Inspection(reviews), base, "cpu", config or {})


@pytest.mark.parametrize(
    ("rows", "base", "config", "system", "reason"),
    [
        (ENGLISH, None, None, "reviser", "are English"),
        (ENGLISH, "english", None, "reviser", "are English"),
        (ENGLISH, "none", None, "editor", "`none`"),
        (GERMAN, None, None, "editor", "another language"),
        (MOODS, "english", None, "editor", "not angry, calm"),
        (ENGLISH, None, EDITING, "editor", "systems.editor"),
        (ENGLISH, None, {"build": {"systems": ["smae", "rnnlm"]}}, "smae", "build.systems"),
    ],
)
def test_the_rewriter_suits_the_file_and_the_reason_is_given(rows, base, config, system, reason):
    plan, line = planned(rows, base, config)
    assert plan.systems_for("reviews", "transfer") == [system]
    assert re.match(f"The rewriter is the {system}, as [^.]*{reason}", line)


@pytest.mark.parametrize(
    ("rows", "base", "config", "system", "reason"),
    [
        (ENGLISH, None, None, "sentigan_lm", "are English"),
        (MOODS, None, EDITING, "sentigan_lm", "are English"),
        (ENGLISH, "none", None, "sentigan", "`none`"),
        (GERMAN, None, None, "sentigan", "not English"),
        (RAMBLING, None, None, "sentigan", "hardly a sentence"),
        (ENGLISH, None, {"systems": {"rnnlm": {}}}, "sentigan", "systems.rnnlm"),
    ],
)
def test_the_generator_suits_the_file_too(rows, base, config, system, reason):
    plan, line = planned(rows, base, config)
    assert plan.systems_for("reviews", "generation") == [system]
    assert re.search(f"The generator is {system}, as .*{reason}", line)


@pytest.mark.parametrize(
    ("rows", "base", "config", "message"),
    [
        (GERMAN, "my/bart", None, "English only"),
        (ENGLISH, "english", EDITING, "sets systems.editor"),
        (ENGLISH, "none", {"systems": {"reviser": {}}}, "sets systems.reviser"),
        (ENGLISH, "english", {"build": {"systems": ["editor", "rnnlm"]}}, "build.systems has"),
    ],
)
def test_a_wish_that_cannot_be_met_is_not_ignored(rows, base, config, message):
    with pytest.raises(senti.SentiError, match=message):
        planned(rows, base, config)


def test_a_base_is_checked_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gpt").mkdir()
    Path("gpt/config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(senti.SentiError, match=f"BART.*{re.escape(str(tmp_path / 'gpt'))} is not"):
        senti.train(REVIEWS, "new", base=Path("gpt"))
    monkeypatch.delenv("SENTI_MODELS", raising=False)
    monkeypatch.setattr("huggingface_hub.snapshot_download", Mock(side_effect=OSError))
    with pytest.raises(senti.SentiError, match=r"\Acannot fetch .*--base none.*\Z"):
        senti.train(REVIEWS, "new")
    assert not Path("new").exists()


def test_public_text_keeps_its_names(out, capsys):
    named = "Mr Gregory Abernathy was dull in it."
    reviews = pd.concat([REVIEWS, pd.DataFrame([(named, 1)], columns=REVIEWS.columns)])
    senti.train(reviews, out, config=merged(SMALL, {"corpora": {"reviews": {"private": False}}}))
    corpus = "".join(path.read_text() for path in out.glob("work/results/corpora/*/*.jsonl"))
    assert named in corpus
    assert "ann@example.org" not in corpus
    assert "a name that" not in capsys.readouterr().out


def test_the_workers_fault_reaches_the_caller_and_nothing_is_handed_over(out, first):
    in_the_way = out / "work/results/runs/reviews/sentigan/seed0/outputs.jsonl"
    in_the_way.unlink()
    in_the_way.mkdir()
    with pytest.raises(senti.SentiError, match="Is a directory"):
        senti.train(REVIEWS, out, config=SMALL | {"title": "Another"})
    assert products(out) == products(first[0] / OUT)


def test_a_folder_takes_one_training_at_a_time(out):
    with FileLock(out / "work/.lock"), pytest.raises(senti.SentiError, match="another"):
        senti.train(REVIEWS, out, config=SMALL)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line(out, monkeypatch):
    with Path("/dev/full").open("w") as full:
        command = [*COMMAND[:3], "inspect", "reviews.csv"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert re.fullmatch("Error: .*No space left on device\n", result.stderr)
    (out / "work/.reviews.jsonl.partial").symlink_to("/dev/full")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    result = CliRunner().invoke(main, [*COMMAND[3:], "--out", OUT])
    assert re.fullmatch("Error: cannot write .*No space left on device\n", result.stderr)


def killed(command, moment, number):
    """Signal the command alone, once `moment` exists. Gives its processes that live on."""
    with subprocess.Popen(command) as training:
        while not moment.exists():
            assert training.poll() is None
            time.sleep(0.01)
        others = psutil.Process(training.pid).children(recursive=True)
        training.send_signal(number)
    assert others
    assert training.returncode != 0
    deadline = time.monotonic() + 30
    while (alive := list(filter(is_alive, others))) and time.monotonic() < deadline:
        time.sleep(0.05)
    return alive


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def configure(changes):
    Path("small.yaml").write_text(yaml.safe_dump(merged(SMALL, changes)))


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--profile", "local"]])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_no_training_running(out, number, options):
    Path("local").mkdir()
    Path("local/config.yaml").write_text("executor: local")
    configure({"checkpoint_seconds": 0, "systems": {"rnnlm": {"settings": {"epochs": 10**5}}}})
    moment = out / "work/results/runs/reviews/rnnlm/seed0/model.checkpoint"
    assert killed([*COMMAND, "--out", OUT, *options], moment, number) == []


@pytest.mark.slow
def test_a_killed_training_goes_on_to_the_same_models(out, first):
    configure({"checkpoint_seconds": 0})
    moment = Path("new/work/results/runs/reviews/rnnlm/seed0/model.checkpoint")
    assert killed([*COMMAND, "--out", "new"], moment, signal.SIGKILL) == []
    subprocess.run([*COMMAND, "--out", "new"], check=True)
    assert products(Path("new")) == products(first[0] / OUT)


@pytest.mark.slow
def test_a_profile_keeps_the_models_and_gives_the_same_report(out, first):
    Path("local").mkdir()
    Path("local/config.yaml").write_text("executor: local")
    senti.train(REVIEWS, out, config=SMALL, profile="local")
    logs = [log.read_text() for log in out.glob("work/results/logs/**/train.log")]
    assert ["kept the model" in log for log in logs] == [True] * 3
    assert products(out) == products(first[0] / OUT)
