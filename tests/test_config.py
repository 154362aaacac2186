from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from senti import methods, metrics
from senti.errors import SentiError
from senti.workflow.needs import Needs
from senti.workflow.plan import Plan
from tests.tiny import PRETRAINED

CONFIG = Path(__file__).parents[1] / "config"
DEFAULT = "\n".join(
    p.read_text() for p in [*CONFIG.glob("catalogue/*.yaml"), CONFIG / "config.yaml"]
)


def plan(text=""):
    config = yaml.load(DEFAULT, yaml.CSafeLoader)
    update_config(config, yaml.safe_load(text) or {})
    return Plan(config)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("seedz: [0]", "seedz: unknown key"),
        ("seeds: [1, 1]", "twice"),
        ("device: tpu", "device"),
        ("corpora: {yelp: {filter_threshold: 1.5}}", "corpora.yelp.filter_threshold"),
        ("systems: {smae: {settings: {epochs: 0}}}", "systems.smae.settings.epochs"),
        ("systems: {rnnlm: {per_corpus: {br: {hiden_size: 8}}}}", "hiden_size: unknown key"),
        ("systems: {mine: {method: gpt}}", "'gpt' is not one of"),
        ("systems: {mine: {like: mine}}", "leads back to itself"),
        ("systems: {sentigan: {start_from: vae}}", "starts from"),
        ("systems: {real: {method: vae}}", "is taken"),
        ("build: {corpora: [imdb]}", "'imdb' is not one of"),
        ("{build: {corpora: [a]}, corpora: {a: {parts: [{source: gone.csv}]}}}", "gone.csv"),
        ("systems: {smae: {most_seeds: 0}}", "systems.smae.most_seeds"),
        ("claims: {smae_content: {against: [cea]}}", "claims.smae_content: 'cea'"),
        ("claims: {smae_content: {metrics: [samples]}}", "smae_content.metrics: 'samples'"),
        ("sweep: {smae: {memory_size: [0]}}", "memory_size"),
    ],
)
def test_a_bad_config_is_named(text, named):
    with pytest.raises(SentiError, match=named):
        plan(text)


def test_what_yaml_and_the_command_line_leave_as_strings_are_numbers():
    found = plan("{seeds: ['0'], systems: {smae: {settings: {learning_rate: 1e-3}}}}")
    assert (found.config.seeds, found.runs["yelp", "smae"].settings["learning_rate"]) == (
        [0],
        0.001,
    )


def test_a_system_that_changes_only_sampling_shares_the_model():
    runs = plan().runs
    assert [runs["mr", name].trained_as for name in ("rnnlm_t0.9", "sentigan_k1")] == [
        "rnnlm",
        "sentigan_k1",
    ]


def test_a_limit_on_seeds_reaches_the_systems_that_rest_on_it():
    limits = "{rnnlm: {most_seeds: 2}, seqgan: {most_seeds: 1}, smae: {most_seeds: 9}}"
    rows = Needs(plan(f"{{seeds: [5, 6, 7], systems: {limits}}}")).layout("table1").rows
    seeds = {row.system: row.seeds for row in rows}
    found = [seeds[name] for name in "smae vae rnnlm_t0.8 sentigan seqgan".split()]
    assert found == [[5, 6, 7], [5, 6, 7], [5, 6], [5, 6], [5]]


def test_the_verdicts_lead_and_ask_only_for_claims_whose_systems_are_built():
    needs = Needs(plan("build: {systems: [smae, smae_label, cae]}"))
    assert needs.built[:2] == ["verdicts", "leaderboard"]
    assert [row.system for row in needs.layout("verdicts").rows] == ["smae", "smae_label"]
    assert "verdicts" not in Needs(plan("build: {systems: [smae, cae]}")).built


def test_the_default_build_can_judge_every_claim():
    layout = Needs(plan()).layout("verdicts")
    for claim in layout.claims.values():
        rows = [
            row for row in layout.rows if row.task == claim.task and row.system in claim.systems
        ]
        assert {row.system for row in rows} == set(claim.systems)
        for row in rows:
            declared = (metrics.catalogue()[name] for name in row.metrics)
            assert set(claim.metrics) <= {column.name for one in declared for column in one.columns}


def test_a_sweep_gives_a_row_for_each_value():
    found = plan("{build: {systems: [smae]}, sweep: {smae: {memory_size: [30, 90]}}}")
    rows = Needs(found).layout("smae/table1").rows[1:]
    assert [found.runs["yelp", row.system].settings["memory_size"] for row in rows] == [60, 30, 90]


@pytest.mark.parametrize("name", ["config", "demo", "paper"])
def test_each_shipped_config_has_every_method_and_table(name):
    found = plan((CONFIG / f"{name}.yaml").read_text())
    needs = Needs(found)
    rows = [row for table in found.config.tables for row in needs.layout(table).rows]
    runs = filter(None, (found.runs.get((row.corpus, row.system)) for row in rows))
    downloaded = PRETRAINED if name == "demo" else set()
    assert {run.method for run in runs} == set(methods.names()) - downloaded


def test_the_long_oracle_config_gives_every_gan_the_same_game():
    found = plan((CONFIG / "oracle.yaml").read_text())
    runs = [found.runs["oracle", row.system] for row in Needs(found).layout("verdicts").rows]
    games = [(run.settings["rounds"], run.settings["optimiser"]) for run in runs if run.start_from]
    assert games == [(100, "rmsprop")] * 5


def asks_judges(text, table="leaderboard"):
    return {"judged" in row.metrics for row in Needs(plan(text)).layout(table).rows}


def test_the_judges_score_real_corpora_but_neither_validation_nor_the_demo():
    assert asks_judges("") == asks_judges("", "table1") == {True}
    assert asks_judges("", "validation") == {False}
    assert asks_judges((CONFIG / "demo.yaml").read_text()) == {False}
    assert asks_judges("second_judges: false") == {False}
    assert asks_judges("{judges: false, second_judges: true}") == {True}


def test_the_leaderboard_has_every_human_and_control_and_says_who_had_help():
    rows = Needs(plan()).layout("leaderboard").rows
    assert [r.system for r in rows if r.role == "human"] == "human human2 human3 human4".split()
    assert len([row for row in rows if row.role == "control"]) == 6
    helped = {row.system for row in rows if "pretrained" in row.uses}
    assert helped == {"reviser", "reviser_unwritten", "english", "lewis", "chatgpt"}
