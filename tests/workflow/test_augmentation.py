import re

import pandas as pd
import pytest

from senti.data.sentences import read_sentences
from tests.workflow.project import Project

TINY = """
sources: {demo.jsonl: {size: 700}}
augmentation:
  draws: [0, 1]
  rows: [sentigan, english, more_real, human]
  build: [tiny]
  settings:
    tiny: {title: Tiny, corpus: demo, sizes: {negative: 10, positive: 20}}
"""


def test_development_is_given_no_test_set(tmp_path):
    project = Project.create(tmp_path, "augmentation: {validation: true}")
    jobs = project.run("results/augmentation.csv", "--dry-run")
    draws = re.findall(r"rule augmentation_draw:\n +input: (.*)", jobs)
    assert len(draws) == 25
    assert not [job for job in draws if "test." in job or "_train.tsv" in job]


@pytest.mark.slow
def test_the_table_and_the_plot_are_built(tmp_path):
    project = Project.create(tmp_path, TINY)
    project.run("results/augmentation.csv")
    table = pd.read_csv(project / "results/augmentation.csv")
    assert " ".join(table.system.unique()) == "nothing class_weights eda sentigan english more_real"
    assert len(table) == 6 * 2 * 2 * 2 and set(table.seeds) == {2}
    means = table.query("classifier == 'tfidf' and test == 'original' and metric == 'macro_f1'")
    assert means.set_index("system")["mean"].idxmax() == "more_real"
    rewrites = read_sentences(project / "results/augmentation/tiny/draw0/added/english.jsonl")
    assert 10 < len(rewrites) <= 30
    assert (project / "results/augmentation.png").stat().st_size > 10_000
    assert project.planned("results/augmentation.csv") == set()
