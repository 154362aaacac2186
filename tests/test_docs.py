import re
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def readme_rows(first_header):
    table = re.search(
        rf"^\| {first_header} \|.*?\n\n", (ROOT / "README.md").read_text(), re.M | re.S
    )
    return [
        [cell.strip(" `") for cell in line.split("|")[1:-1]]
        for line in table[0].strip().splitlines()[2:]
    ]


def reference(name):
    table = pd.read_csv(ROOT / "results/reference" / name)
    return table.set_index(["corpus", "system", "metric"]).sort_index()


def assert_shows(cell, record):
    """`cell` is a mean, or a mean ± its spread, to any number of decimals."""
    for shown, column in zip(cell.split(" ± "), ["mean", "std"], strict=False):
        assert shown == f"{record[column]:.{len(shown.partition('.')[2])}f}"


def test_the_readmes_rewriting_figures_are_the_reference_ones():
    table, rows = reference("leaderboard.csv"), readme_rows("Rewriter")
    metrics = "joint polarity grammar similarity accuracy bleu reference_bleu perplexity".split()
    assert {row[0] for row in rows} == set(table.loc["yelp"].index.unique("system"))
    for system, _, *cells in rows:
        for metric, cell in zip(metrics, cells, strict=True):
            assert_shows(cell, table.loc["yelp", system, metric])


def test_the_readmes_generation_figures_are_the_reference_ones():
    table = reference("table1.csv").combine_first(reference("sentigan/temperature.csv"))
    rows = readme_rows("Generator")
    assert rows
    for system, *cells in rows:
        for corpus, cell in zip(["mr", "br", "cr"], cells, strict=True):
            for metric, shown in zip(["accuracy", "perplexity"], cell.split(" / "), strict=True):
                assert_shows(shown, table.loc[corpus, system, metric])


def test_the_reference_has_three_seeds_of_every_system():
    assert set(reference("table1.csv").drop("real", level="system")["seeds"]) == {3}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
