import html
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from senti.data.sentences import Sentence
from senti.metrics import Score
from senti.metrics.bleu import corpus_bleu
from senti.report import figures, intervals, tables
from senti.report.changes import changes, new_words
from senti.report.layout import Claim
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
        3,
        "80.0 ± 10.0",
        "30.0 ± 10.0 (24)",
    ]


def test_text_stays_text_in_every_rendering(tmp_path):
    table = pd.DataFrame({"text": AWKWARD})
    write_report(tmp_path / "t.csv", "<i>", "", Report(table, {"=x": table}))
    shown = page("<script>", [tmp_path / "t.md"])
    assert all(f">{html.escape(text)}</td>" in shown for text in AWKWARD)
    assert '<a href="#part1">&lt;i&gt;</a>' in shown
    assert not any(tag in shown for tag in ("<b>", "<i>", "<script>", "<img"))
    assert "\n'=1+1\n" in (tmp_path / "t.csv").read_text()
    latex = (tmp_path / "t.tex").read_text()
    assert r"50\% \& \$5 \\" in latex
    assert r"\textless{}b\textgreater{}bold" in latex


def test_examples_mark_the_changed_words_in_every_rendering(tmp_path):
    output = Sentence("the tea, <b>, was great fun!", "positive", "The tea, <b>, was cold.")
    tables.write_table("examples", finished(tmp_path, {"a": ([output], [{}])}), tmp_path / "t.csv")
    assert pd.read_csv(tmp_path / "t.csv")["new_words"].tolist() == ["great fun"]
    markdown = r"| The tea, \<b\>, was *cold*. | the tea, \<b\>, was **great fun**! |"
    assert markdown in (tmp_path / "t.md").read_text()
    latex = (tmp_path / "t.tex").read_text()
    assert (r"was \textit{cold}. &" in latex, r"was \textbf{great fun}! \\" in latex) == (
        True,
        True,
    )
    assert "&lt;b&gt;, was <strong>great fun</strong>!" in page("", [tmp_path / "t.md"])


@pytest.mark.parametrize(
    ("source", "rewrite", "dropped", "brought", "new"),
    [
        ("Good food, bad staff.", "Good food, good staff.", ["bad"], ["good"], []),
        ("I don’t like it", "i don't like it !", [], [], []),
        ("It was not good", "It was good", ["not"], [], []),
        ("这家店很难吃。", "这家店很好吃。", ["难"], ["好"], ["好"]),
    ],
)
def test_a_change_is_a_word_at_its_place(source, rewrite, dropped, brought, new):
    found = [
        [text for text, style in cell if style != "plain"] for cell in changes(source, rewrite)
    ]
    assert [*found, new_words(source, rewrite)] == [dropped, brought, new]


TEXTS = st.text("ab好é1 _*`\\|<>[]!&~'.", min_size=1, max_size=14)


@given(TEXTS, TEXTS)
@settings(derandomize=True, deadline=None, max_examples=100)
def test_marking_leaves_any_text_as_it_was(tmp_path_factory, source, rewrite):
    path = tmp_path_factory.getbasetemp() / "marked.csv"
    table = pd.DataFrame([changes(source, rewrite)], columns=["source", "rewrite"])
    write_report(path, "Title", "", Report(table.map(str), {"Heading": table}))
    cells = re.findall("<td[^>]*>(.*?)</td>", page("", [path.with_suffix(".md")]))
    shown = [html.unescape(re.sub("</?(em|strong)>", "", cell)).split() for cell in cells]
    assert shown == [source.split(), rewrite.split()]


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


def test_each_resample_has_every_place_filled_and_takes_a_byte_a_sentence():
    weights = intervals.resample_weights(300)
    assert set(weights.sum(1)) == {300} and set(weights[0]) == {1}
    assert len(np.unique(weights, axis=0)) == 1001
    assert weights.nbytes == 1001 * 300


def test_resampled_bleu_is_the_bleu_of_the_resampled_sentences():
    texts, references = ["a b c d e", "a b x d e f"], [["a b c d"], ["a b c d e f g"]]
    (found,) = intervals.weighted(
        "bleu", np.array(corpus_bleu("b", texts, references).each), np.array([[2, 1]])
    )
    assert found == pytest.approx(
        corpus_bleu("b", [texts[0], *texts], [references[0], *references]).value
    )


def from_values(values):
    return intervals.estimate("variety", [Score("novelty", value) for value in values])


def test_without_sentences_the_test_is_welchs():
    ours, theirs = [0.61, 0.64, 0.66], [0.52, 0.59, 0.55, 0.60]
    gap, welch = (
        from_values(ours) - from_values(theirs),
        stats.ttest_ind(ours, theirs, equal_var=False),
    )
    assert gap.interval() == pytest.approx(welch.confidence_interval())
    assert gap.p() == pytest.approx(welch.pvalue, abs=0.001)


def rights(*counts):
    """Each seed has the first so many of 400 sentences right."""
    return [], [{"accuracy": n / 400, "accuracy_each": [1] * n + [0] * (400 - n)} for n in counts]


def claimed(layout, **claims):
    shared = dict(text="", task=layout.rows[0].task, metrics=["accuracy"])
    return layout.model_copy(update={"claims": {k: Claim(**shared | v) for k, v in claims.items()}})


def test_every_table_adds_the_seeds_margin_to_the_sentences(tmp_path):
    """The seeds gain 5, 10 and 15 points: a margin of 4.303 × 5 / √3 = 12.42.

    Their mean gains 1, 2/3 and 1/3 on 20 sentences each, with a variance of 7/90 − 0.1² over all
    400: a margin of 196 √(0.0678 / 400) = 2.55. Together they make 12.68.
    """
    layout = finished(tmp_path, {"a": rights(220, 240, 260), "b": rights(200)})
    gap = tables.differences(layout).data.iloc[0]
    assert list(gap[["mean", "low", "high"]]) == pytest.approx([10, -2.68, 22.68], abs=0.08)
    assert (gap["seeds"], gap["other_seeds"], gap["p"] > 0.05) == (3, 1, True)

    verdict = tables.claims(claimed(layout, c=dict(system="a", against=["b"]))).data.iloc[0]
    assert list(verdict[["low", "high", "verdict"]]) == [gap["low"], gap["high"], "not shown"]
    board = tables.leaderboard(layout).data.set_index("system")[tables.gap_columns("best")]
    assert list(board.loc["b"]) == pytest.approx([-10, -gap["high"], -gap["low"]])
    assert list(board.loc["a"]) == [0, 0, 0]


@pytest.mark.parametrize(
    ("seeds", "luck_of_training", "luck_of_sentences"),
    [((3, 3), 0.3, 0), ((3, 3), 0.1, 1), ((3, 3), 0, 1), ((3, 2), 0.1, 1), ((1, 1), 0, 1)],
)
def test_intervals_cover_the_truth(seeds, luck_of_training, luck_of_sentences):
    """Two equally good systems. Each has its own easy sentences, and each seed its own skill."""
    rng, trials, sentences = np.random.default_rng(0), 500, 100

    def system(runs):
        each = rng.normal(0, 0.5, (runs, sentences)) + rng.normal(0, luck_of_training, (runs, 1))
        each += rng.normal(0, luck_of_sentences, sentences)
        return intervals.estimate("judged", [Score("", None, own.tolist()) for own in each])

    found = np.array([(system(seeds[0]) - system(seeds[1])).interval() for _ in range(trials)])
    assert 0.93 <= np.mean((found[:, 0] < 0) & (found[:, 1] > 0)) <= 0.99


def test_a_claim_is_as_good_as_its_weakest_comparison(tmp_path):
    systems = {"a": rights(300, 302, 304), "tie": rights(296, 301, 304), "low": rights(200, 204)}
    layout = claimed(
        finished(tmp_path, systems),
        clear=dict(system="a", against=["low"]),
        close=dict(system="a", against=["low", "tie"]),
        wrong=dict(system="low", against=["tie", "a"]),
        unbuilt=dict(system="a", against=["low", "absent"]),
        unmeasured=dict(system="a", against=["low"], metrics=["accuracy", "joint"]),
        elsewhere=dict(system="a", against=["low"], corpora=["d"]),
    )
    report = tables.claims(layout)
    assert report.data[["claim", "outcome", "verdict"]].to_numpy().tolist() == [
        ["clear", "holds", "holds"],
        ["close", "not shown", "not shown"],
        ["close", "holds", "not shown"],
        *[["wrong", "reversed", "reversed"]] * 2,
    ]
    shown = report.blocks["Your claims"].iloc[1]
    assert list(shown[["comparison", "seeds"]]) == ["a minus tie", "3 and 3"]


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        ([7.0, 7.1, 7.2], [9.0, 9.1, 9.2], "holds"),
        ([9.0, 9.1, 9.2], [7.0, 7.1, 7.2], "reversed"),
        ([7.0, 7.1, 7.2], [9.0], "not shown on one seed"),  # its sampling error is unknown
    ],
)
def test_a_lower_nll_is_the_better_one(tmp_path, ours, theirs, verdict):
    systems = {k: ([], [{"oracle_nll": x} for x in v]) for k, v in dict(a=ours, b=theirs).items()}
    layout = finished(tmp_path, systems, "oracle", ["oracle"])
    report = tables.claims(
        claimed(layout, c=dict(system="a", against=["b"], metrics=["oracle_nll"]))
    )
    assert str(report.blocks["Your claims"]["verdict"][0]) == verdict


def test_a_table_without_a_measured_claim_says_so(tmp_path):
    layout = claimed(finished(tmp_path, {"a": rights(1)}), c=dict(system="a", against=["b"]))
    tables.write_table("claims", layout, tmp_path / "t.csv")
    assert "No claim was measured" in page("", [tmp_path / "t.md"])


def test_the_figure_of_diversity_compares_at_equal_counts(tmp_path):
    shares = {"rnnlm": 90, "sentigan": 70}
    systems = {k: ([], [dict(relative_diversity=n, perplexity=9)]) for k, n in shares.items()}
    (axes,) = figures.temperature(finished(tmp_path, systems, "generation")).axes
    assert axes.collections[0].get_offsets().tolist() == [[70, 9]]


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
    assert "| close_1 | 1 | **74.8** |" in page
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
