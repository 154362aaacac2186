import random
import re
from pathlib import Path

import pandas as pd
import pytest

from senti.methods.reviser import lessons
from senti.workflow.fingerprint import pinned_bases

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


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
    table, rows = reference("sentigan/pretrained.csv"), readme_rows("Generator")
    assert {row[0] for row in rows} == set(table.index.unique("system"))
    metrics = ["polarity", "grammar", "relative_diversity"]
    for system, *cells in rows:
        for corpus, cell in zip(["mr", "cr"], cells, strict=True):
            for metric, shown in zip(metrics, cell.split(" / "), strict=True):
                assert_shows(shown, table.loc[corpus, system, metric])


def test_the_readmes_gains_from_augmenting_are_the_reference_ones():
    table = pd.read_csv(ROOT / "results/reference/augmentation.csv").query("system == 'augment'")
    gains = table.set_index(["setting", "test", "metric", "classifier"])["gain"]
    rows = readme_rows("Training data")
    places = [(name, "original", "macro_f1") for name in ("mr", "cr", "yelp")]
    places += [("imbalance", "uneven", "macro_f1")]
    places += [("robustness", test, "accuracy") for test in ("original", "revised")]
    for place, (_, *cells) in zip(places, rows, strict=True):
        for classifier, cell in zip(["tfidf", "encoder"], cells, strict=True):
            assert cell.split()[0] == f"{gains[(*place, classifier)]:+.1f}"


def test_the_reference_has_three_seeds_of_the_papers_systems_and_our_rewriters():
    table = reference("table1.csv").reset_index()
    fewer = {"real", "english", "reviser_unwritten", "prompted_lm", "sentigan_lm"}
    assert set(table.system[table.seeds != 3]) <= fewer


def test_the_readmes_inputs_are_the_seeded_draw_and_in_no_lesson():
    files = ROOT.glob("senti/methods/prompted_lm/written/*.txt")
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    complaints = sorted(line.split(" | ")[2] for line in lines if line.startswith("n"))
    shown = [row[0] for row in readme_rows("Input")]
    assert shown == random.Random(0).sample(complaints, 6)

    written = lessons.written_lines("**/*.txt")
    taught = {lesson.text for lesson in lessons.written_lessons(written, random.Random(0))}
    attempts = lessons.judged("attempts") + lessons.judged("unruly/attempts")
    taught.update(text for attempt in attempts for text in (attempt.source, attempt.rewrite))
    assert not {text.casefold() for text in taught} & {text.casefold() for text in shown}


def test_every_model_that_is_downloaded_is_listed():
    pinned = pinned_bases(*sorted(ROOT.glob("senti/**/*.py")))
    listed = re.findall(r"^\| `(\S+/\S+)` \| \d+ \|", (ROOT / "docs/data.md").read_text(), re.M)
    assert set(listed) == {base.partition("@")[0] for base in pinned}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
