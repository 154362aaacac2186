import html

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


def test_the_verdict_names_the_label_that_lacks_data(tmp_path):
    scores = [{"accuracy_by_label": {"negative": 0.5, "positive": 0.9}}]
    report = tables.verdict(finished(tmp_path, {"real": ([], scores), "editor": ([], scores)}))
    assert list(report.blocks) == ["The data was not enough: add reviews for negative"]
    assert report.data["verdict"][1] == "enough"
