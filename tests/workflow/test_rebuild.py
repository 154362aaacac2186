"""What runs after each kind of change: the table in docs/workflow.md, row by row."""

import re
import shutil
from fnmatch import fnmatch
from statistics import fmean

import pandas as pd
import pytest

from senti.data.sentences import read_sentences
from tests.workflow.project import ROOT

TABLES = {"table1.csv", "report.html"}
CODE = "\nEDITED = True\n"


def under(planned, *patterns):
    """Whether the jobs are the tables and some under each pattern, and no others."""
    matches = [{name for name in planned if fnmatch(name, pattern)} for pattern in patterns]
    return all(matches) and planned == TABLES.union(*matches)


def models(planned):
    return {
        name.removesuffix("/seed0/model.safetensors")
        for name in planned
        if name.endswith("safetensors")
    }


def test_touches_comments_and_a_move_to_another_folder_run_nothing(project):
    for pattern in (
        "senti/**/*.py",
        "workflow_scripts/*.py",
        "rules/*.smk",
        "config/**/*.yaml",
        "Snakefile",
    ):
        for path in project.folder.glob(pattern):
            project.append(path, "\n# a comment\n")
    assert project.planned() == set()


def test_a_scripts_code(project):
    project.append("workflow_scripts/table.py", CODE)
    assert project.planned() == TABLES


def test_where_and_how_jobs_run_changes_nothing(project):
    options = "--cores 1 --set-resources train:mem_mb=123 train:runtime=9"
    options += " --config device=auto checkpoint_seconds=1"
    assert project.planned(*options.split()) == set()


def test_a_metrics_code(project):
    project.append("senti/metrics/variety.py", CODE)
    assert under(project.planned(), "*/scores/variety.json")


def pretend_installed(project, monkeypatch, name, version):
    record = project / f"upgrades/{name}-{version}.dist-info/METADATA"
    record.parent.mkdir(parents=True)
    record.write_text(f"Name: {name}\nVersion: {version}\n")
    monkeypatch.setenv("PYTHONPATH", str(project / "upgrades"))
    return record.parent


def test_a_metrics_library(project, monkeypatch):
    pretend_installed(project, monkeypatch, "sacrebleu", "99")
    assert under(project.planned(), "*/scores/bleu.json")


def test_another_torch_trains_nothing_and_a_table_of_two_says_so(project, monkeypatch):
    upgrade = pretend_installed(project, monkeypatch, "torch", "99")
    assert under(planned := project.planned(), "*/scores/*")
    assert "runs/demo/smae/seed0/scores/accuracy.json" in planned
    monkeypatch.delenv("PYTHONPATH")

    assert "mixed" not in (project / "results/table1.md").read_text()
    upgrade.rename(project / upgrade.name)  # where jobs see it
    shutil.rmtree(project / "results/runs/other/rnnlm")
    project.forget_logs()
    project.run("results/runs/other/rnnlm/seed0/model.safetensors")
    shutil.rmtree(project / upgrade.name)
    project.run()
    assert project.trained() == {"other/rnnlm/seed0/train.log"}
    assert re.search(
        r"mixed versions: torch 2\S+ and 99", (project / "results/report.html").read_text()
    )


def test_a_methods_code(project):
    project.append("senti/methods/smae.py", CODE)
    assert under(planned := project.planned(), "runs/demo/smae/*")
    assert models(planned) == {"runs/demo/smae"}


def test_a_systems_setting(project):
    project.configure("systems: {rnnlm: {per_corpus: {demo: {epochs: 1}}}}")
    assert under(planned := project.planned(), "runs/demo/rnnlm/*", "runs/demo/sentigan/*")
    assert models(planned) == {"runs/demo/rnnlm", "runs/demo/sentigan"}


def test_a_shared_block(project):
    project.append("senti/wordlevel/decoder.py", CODE)
    assert models(project.planned()) == {
        "runs/demo/smae",
        "runs/demo/rnnlm",
        "runs/demo/sentigan",
        "runs/other/rnnlm",
    }


@pytest.mark.parametrize("change", ["samples: 60", "temperature: 0.5"])
def test_sampling(project, change):
    project.configure(f"sampling: {{{change}}}")
    assert under(planned := project.planned(), "runs/*/rnnlm/*", "runs/demo/sentigan/*")
    assert not models(planned)


def test_a_new_seed_and_a_new_system(project):
    project.configure("{seeds: [0, 7], sweep: {smae: {memory_size: [3]}}}")
    assert under(project.planned(), "runs/*/seed7/*", "runs/demo/smae_memory_size_3/*")


@pytest.mark.parametrize(
    "change", ["sources: {other.jsonl: {size: 400}}", "corpora: {other: {filter_threshold: 0.1}}"]
)
def test_one_corpus(project, change):
    project.configure(change)
    assert under(project.planned() - {"sources/other.jsonl"}, "corpora/other/*", "runs/other/*")


def test_a_deleted_score(project):
    (project / "results/runs/demo/smae/seed0/scores/bleu.json").unlink()
    assert under(project.planned(), "runs/demo/smae/seed0/scores/bleu.json")


def test_deleted_files_come_back_and_no_model_is_trained_again(project):
    before = project.sums("*.safetensors", "*.jsonl", "*.csv")
    project.forget_logs()
    for name in (
        "table1.csv",
        "corpora/other/unfiltered.jsonl",
        "runs/demo/sentigan/seed0/model.safetensors",
    ):
        (project / "results" / name).unlink()
    project.run()
    assert project.sums("*.safetensors", "*.jsonl", "*.csv") == before
    assert project.trained() == set()


def test_a_failed_job_leaves_no_table_looking_current(project):
    before = (project / "results/table1.csv").read_bytes()
    project.configure("systems: {smae: {settings: {learning_rate: 1.0e+30}}}")
    assert "not finite" in project.run("results/table1.csv", succeeds=False)
    assert "runs/demo/smae/seed0/model.safetensors" in project.planned("results/table1.csv")
    for name in ("table1.csv", "report.html", "archive.tar.gz"):
        assert not (project / "results" / name).exists()
    assert (project / "results/stale/table1.csv").read_bytes() == before


def test_a_new_method_and_a_new_metric_are_one_file_each(project):
    """The examples of docs/architecture.md, taken from the page."""
    page = (ROOT / "docs/architecture.md").read_text()
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.S):
        (project / name).write_text(code)
    project.configure(re.search(r"```yaml\n(.*?)```", page, re.S)[1])
    project.configure("build: {systems: [suffix], corpora: [demo]}")
    project.run("results/table1.csv")
    table = pd.read_csv(project / "results/table1.csv").set_index(["system", "metric"])["mean"]
    sources = read_sentences(project / "results/corpora/demo/test.jsonl")
    assert table["suffix", "words"] == pytest.approx(
        fmean(len(source.text.split()) + 1 for source in sources), abs=1e-3
    )
