import json
import re

import pandas as pd
import yaml

import senti
from senti.data.sentences import read_sentences
from senti.training.model_file import read_model_file
from tests.workflow.project import Project


def test_the_table_has_a_row_for_each_system_and_metric(built):
    table = pd.read_csv(built / "results/table1.csv").set_index(
        ["paper", "corpus", "system", "metric"]
    )
    assert table.loc["smae", "demo", "real", "accuracy"]["mean"] > 70
    assert "nrefs:1" in table.loc["smae", "demo", "smae", "reference_bleu"]["signature"]
    generated = table.sort_index().loc["sentigan", "demo", "sentigan"]["mean"]
    assert {"accuracy", "perplexity", "novelty", "diversity", "copies"} < set(generated.index)
    assert generated["samples"] == 100


def test_every_sentence_is_accounted_for(built):
    counts = json.loads((built / "results/corpora/demo/counts.json").read_text())
    splits = [
        read_sentences(built / f"results/corpora/demo/{name}.jsonl")
        for name in ("train", "valid", "test")
    ]
    dropped = sum(counts[why] for why in ("repeated", "held_out", "too_long", "ambiguous"))
    assert counts["read"] == 700 == dropped + len({s.text for split in splits for s in split})


def test_the_model_file_gives_the_outputs_that_were_scored(built):
    run = built / "results/runs/demo/smae/seed0"
    output = read_sentences(run / "outputs.jsonl")[0]
    assert senti.load(run / "model.safetensors").rewrite([output.source], to=output.label) == [
        output.text
    ]
    assert read_model_file(run / "model.safetensors")[0]["device"] == "cpu"


def test_no_system_is_given_the_evaluator_or_the_test_set(project):
    jobs = project.run("results/validation.csv", "--dry-run", "--forceall")
    inputs = [
        line
        for line in jobs.splitlines()
        if re.match(" +input:", line) and "valid.jsonl, results/corpora/demo/test" not in line
    ]
    assert len(inputs) > 20
    assert not [line for line in inputs if "evaluator" in line or "test.jsonl" in line]


def test_a_bad_key_stops_the_build_before_any_job(project):
    assert "sedes: unknown key" in project.run("--config", "sedes=[1]", succeeds=False)


def test_at_the_papers_size_only_downloads_and_tables_stay_on_the_login_node(tmp_path):
    project = Project.create(tmp_path)
    (project / "test.yaml").unlink()
    options = "--profile slurm --dry-run --config seeds=[0] --configfile config/paper.yaml"
    jobs = project.run(*options.split())
    assert "results/paper/sources/yelp-shen/sentiment.train.0" in jobs
    assert "results/paper/bases/facebook/bart-base@" in jobs
    # A dry run does not show where a job runs.
    files = [project / "Snakefile", *project.folder.glob("rules/*.smk")]
    rules = re.findall(r"^rule (\w+):\n((?: .*\n)+)", "".join(f.read_text() for f in files), re.M)
    planned = set(re.findall(r"^ *rule (\w+):", jobs, re.M))
    local = planned & {name for name, body in rules if "localrule: True" in body}
    assert local == {"fetch", "fetch_base", "table", "figure", "page", "all"}


def test_ratings_come_only_from_returned_sheets(project):
    assert "snakemake rate_smae" in project.run("results/smae/table2.csv", succeeds=False)
    for _ in range(2):
        project.run("rate_smae")
    sheet = (project / "ratings/demo/smae/round2/sheets/rater1.csv").read_text("utf-8-sig")
    (project / "ratings/demo/smae/round2/returned/made-up.csv").write_text(
        sheet.replace(",,,\n", ",3,5,7\n")
    )
    project.run("results/smae/table2.csv")
    table = pd.read_csv(project / "results/smae/table2.csv")
    assert dict(zip(table["metric"], table["mean"], strict=True)) == dict(
        sentiment=3, content=5, fluency=7
    )


def test_a_new_reference_replaces_all_but_an_augmentation_table_that_was_not_built(project):
    folder, made = project / "results/reference", dict(commit="abc", date="today", hardware="mine")
    folder.mkdir()
    for name in ("augmentation.csv", "table1.csv", "withdrawn.csv"):
        (folder / name).write_text("old")
    (folder / "provenance.yaml").write_text(yaml.safe_dump(made))
    project.run("reference")
    assert {file.name: file.read_text() for file in folder.glob("*.csv")} == {
        "augmentation.csv": "old",
        "table1.csv": (project / "results/table1.csv").read_text(),
    }
    record = yaml.safe_load((folder / "provenance.yaml").read_text())
    assert (record["augmentation"], record["seeds"]) == (made, [0])


def test_without_the_judges_the_leaderboard_goes_by_accuracy(project):
    project.run("results/leaderboard.csv", "results/leaderboard.png")
    ranking = pd.read_csv(project / "results/leaderboard.csv").query("metric == ranked_by")
    assert list(zip(ranking.system, ranking.metric, ranking.below_best, strict=True)) == [
        ("smae", "accuracy", False),
        ("copy", "accuracy", True),
    ]
