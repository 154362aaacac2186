import html
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from senti.data.sentences import Sentence
from senti.metrics.bleu import corpus_bleu
from senti.report import tables
from senti.report.render import Report, page, write_report
from tests.runs import finished

AWKWARD = ["<b>bold</b>", "=1+1", "50% & $5", "a|b *c* `d` [e](f) &amp; \\", "![x](y) _z_"]


def test_mean_and_spread_stand_beside_the_published_figure(tmp_path):
    seeds = [{"accuracy": a, "bleu": b} for a, b in [(0.7, 20), (0.8, 30), (0.9, 40)]]
    report = tables.summary(finished(tmp_path, {"smae": ([], seeds)}))
    assert (
        list(report.data.columns[:8])
        == "paper corpus system metric mean std seeds published".split()
    )
    assert report.blocks["Rewriting, c"].iloc[0].tolist() == [
        "smae",
        "80.0 ± 10.0",
        "30.0 ± 10.0 (24)",
    ]


def test_text_stays_text_in_every_rendering(tmp_path):
    table = pd.DataFrame({"text": AWKWARD})
    write_report(tmp_path / "t.csv", "<i>", "", Report(table, {"=x": table}))
    shown = page("<script>", [tmp_path / "t.md"])
    assert all(f"<td>{html.escape(text)}</td>" in shown for text in AWKWARD)
    assert not any(tag in shown for tag in ("<b>", "<i>", "<script>", "<img"))
    assert "\n'=1+1\n" in (tmp_path / "t.csv").read_text()
    latex = (tmp_path / "t.tex").read_text()
    assert r"50\% \& \$5 \\" in latex
    assert r"\textless{}b\textgreater{}bold" in latex


def test_examples_mark_the_words_that_the_source_lacks(tmp_path):
    layout = finished(
        tmp_path, {"smae": ([Sentence("the tea was great", "positive", "The tea was cold")], [{}])}
    )
    write_report(tmp_path / "t.csv", "", "", tables.examples(layout))
    assert "the tea was **great**" in (tmp_path / "t.md").read_text()


def test_failures_are_counted_by_the_sources_clarity(tmp_path):
    scores = {"accuracy": 0.75, "accuracy_each": [0, 1, 1, 1]}
    scores |= {"clarity": None, "clarity_each": [0.6, 0.7, 0.99, 0.99]}
    layout = finished(tmp_path, {"smae": ([Sentence(text, "x", "s") for text in "abcd"], [scores])})
    found = tables.errors(layout).data[["clarity", "mean", "failed_rewrite"]]
    assert found.to_numpy().tolist() == [["0.5 to 0.8", 50, "a"], ["0.95 or more", 0, ""]]


def test_the_bootstrap_is_paired(tmp_path):
    """They differ on 40 of 400 sentences, so the standard error is 100 √(0.1 × 0.9 / 400) = 1.5."""
    systems = {
        name: ([], [{"accuracy": 0, "accuracy_each": [1] * n + [0] * (400 - n)}])
        for name, n in [("a", 240), ("b", 200)]
    }
    row = tables.differences(finished(tmp_path, systems)).data.iloc[0]
    assert [row["mean"], row["low"], row["high"]] == pytest.approx([10, 7.06, 12.94], abs=0.4)


def test_resampled_bleu_is_the_bleu_of_the_resampled_sentences():
    texts, references = ["a b c d e", "a b x d e f"], [["a b c d"], ["a b c d e f g"]]
    (found,) = tables.weighted(
        "bleu", np.array(corpus_bleu("b", texts, references).each), np.array([[2, 1]])
    )
    assert found == pytest.approx(
        corpus_bleu("b", [texts[0], *texts], [references[0], *references]).value
    )


def contest(folder):
    """Of 400 sentences, each row has the first so many right."""
    rights = {"copy": 0, "editor": 200, "human": 300, "close_1": 299, "human2": 280}
    systems = {
        name: ([], [{"joint": n / 4, "joint_each": [100] * n + [0] * (400 - n), "perplexity": n}])
        for name, n in rights.items()
    }
    layout = finished(folder, systems, metrics=["judged"])
    changes = {
        "copy": {"role": "control"},
        "human": {"role": "human"},
        "human2": {"role": "human"},
        "close_1": {"uses": ["pretrained"]},
    }
    rows = [row.model_copy(update=changes.get(row.system)) for row in layout.rows]
    return layout.model_copy(update={"rows": rows, "against": ["editor"]})


def test_the_leaderboard_ranks_by_joint_and_marks_only_significant_gaps(tmp_path):
    tables.write_table("leaderboard", contest(tmp_path), tmp_path / "t.csv")
    joint = pd.read_csv(tmp_path / "t.csv").query("metric == 'joint'").set_index("system")
    assert list(joint.index) == ["human", "close_1", "human2", "editor", "copy"]
    assert list(joint["below_best"]) == [False, False, True, True, True]
    # The standard errors are 100 √(0.5 × 0.5 / 400) = 2.5 and 100 √(0.25 × 0.75 / 400) = 2.17.
    found = joint.loc["editor", ["low", "high", *tables.gap_columns("best_human")]]
    assert list(found) == pytest.approx([45.1, 54.9, -25, -29.2, -20.8], abs=0.6)
    assert joint.loc["human2", "minus_editor"] == 20
    page = (tmp_path / "t.md").read_text()
    assert "| close_1 | yes |  | **74.8** |" in page
    assert ("| **200.0** |" in page, page.count("**")) == (True, 4)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="TeX is not installed")
def test_the_latex_compiles(tmp_path):
    tables.write_table("leaderboard", contest(tmp_path), tmp_path / "board.csv")
    awkward = pd.DataFrame({"text": [*AWKWARD, "~ ^ # {x} ± 1", "[a]", "*"]})
    write_report(tmp_path / "text.csv", "<i>", "50%", Report(awkward, {"=x": awkward}))
    board = (tmp_path / "board.tex").read_text()
    assert all(part in board for part in (r"joint $\uparrow$", r"\textbf{74.8}", r"\toprule"))
    paper = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(paper + r"\input{board}\input{text}\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-2000:]
    assert "Overfull" not in result.stdout


def counted(negative, **judged):
    """100 outputs of each label. The judges pass so many of the negative ones, and 90 others."""
    scores = {
        "accuracy_by_label": {"negative": negative, "positive": 0.9},
        "outputs_by_label": {"negative": 100, "positive": 100},
    }
    passed = {
        "negative": {name: [count, 100] for name, count in judged.items()},
        "positive": {name: [90, 100] for name in judged},
    }
    return [], [scores | ({"passed_by_label": passed} if judged else {})]


def test_the_verdict_names_the_label_that_lacks_data(tmp_path):
    report = tables.verdict(finished(tmp_path, {"real": counted(0.9), "editor": counted(0.5)}))
    assert list(report.blocks) == ["The data was not enough: add reviews for negative"]
    assert list(report.data["verdict"] == "enough") == [True, False, True, True]
    assert report.data["has the label"][1] == "50%: 50 of 100 (40% to 60%)"


@pytest.mark.parametrize(
    ("polarity", "grammar", "uses", "heading"),
    [
        (60, 80, [], "The data was enough"),
        (40, 80, [], "The data was not enough: add reviews for negative"),
        (60, 50, [], "The data was not enough: add reviews for negative"),
        (60, 50, ["pretrained"], "A model falls short for negative, and more data may not mend it"),
    ],
)
def test_the_verdict_goes_by_the_judges(tmp_path, polarity, grammar, uses, heading):
    real, mine = counted(1, polarity=80, grammar=90), counted(1, polarity=polarity, grammar=grammar)
    layout = finished(tmp_path, {"real": real, "mine": mine})
    layout.rows[1] = layout.rows[1].model_copy(update={"uses": uses})
    report = tables.verdict(layout)
    assert list(report.blocks) == [heading]
    assert list(report.data["system"]) == ["real", "mine"] * 2
