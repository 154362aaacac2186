import math
import pickle

import kenlm
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import baselines
from senti import metrics
from senti.data.formats import read_lines
from senti.data.oracle import Oracle
from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.metrics import fluency, variety
from senti.metrics.bleu import corpus_bleu
from senti.metrics.fluency import arpa_lines
from senti.metrics.oracle import distinct_share

SENTENCES = st.lists(
    st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=6), min_size=2, max_size=12
)


def lines(*paths, encoding="utf-8"):
    return [line for path in paths for line in read_lines(path, encoding)]


def test_equations_10_and_11():
    samples = [list("abc"), list("abd"), list("xx")]
    assert variety.novelty(samples, [list("abcd"), list("xy")]) == pytest.approx(
        (1 / 4 + 1 / 4 + 1 / 2) / 3
    )
    assert variety.diversity(samples) == pytest.approx((1 / 2 + 1 / 2 + 1) / 3)


@given(SENTENCES, SENTENCES)
def test_sparse_jaccard_is_that_of_scikit_learns_sets(samples, training):
    each = [baselines.novelty([s], samples[:i] + samples[i + 1 :]) for i, s in enumerate(samples)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(variety, "QUERIES", 3)
        patch.setattr(variety, "CANDIDATES", 2)
        assert variety.novelty(samples, training) == pytest.approx(
            baselines.novelty(samples, training)
        )
        assert variety.diversity(samples) == pytest.approx(np.mean(each))


def test_bleu_and_its_signature():
    scores = corpus_bleu("bleu", ["a b c d X"], [["A b c d e"]])
    assert scores.value == pytest.approx(100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert "case:lc" in scores.signature


def test_a_metric_takes_text_and_needs_no_workflow():
    outputs = [Sentence("a b c d x", "positive", "a b c d e", ["a b c d x"])]
    scores = metrics.measure("bleu", outputs)
    assert {name: round(score.value) for name, score in scores.items()} == dict(
        bleu=67, reference_bleu=100, chrf=54, reference_chrf=100
    )
    scores = metrics.measure("variety", outputs * 2, train=[Sentence("A b", "positive")])
    assert (scores["novelty"].value, scores["novelty"].signature) == (
        0.6,
        "sets:tokens|form:normal",
    )


def test_a_missing_input_and_an_unknown_metric_are_named():
    with pytest.raises(SentiError, match="needs the input 'sources'"):
        metrics.measure("bleu", [Sentence("a", "positive")])
    with pytest.raises(SentiError, match=r"the metrics are .*bleu"):
        metrics.measure("blue", [])


def test_the_inputs_at_hand_decide_which_metrics_apply():
    found = set(metrics.applicable("transfer", ["sources", "train"]))
    assert found & {"accuracy", "bleu", "fluency", "variety"} == {"bleu"}
    inputs = ["oracle_file", "own_model"]
    assert metrics.applicable("oracle", inputs) == ["oracle"]
    assert metrics.applicable("oracle", inputs, asked=["learning_curves"]) == ["oracle", "curve"]


def test_distinct_four_grams():
    assert distinct_share(torch.tensor([[1, 2, 3, 4, 5], [2, 3, 4, 5, 6]])) == 3 / 4


def test_the_trigram_is_a_distribution_even_on_tiny_data(tmp_path):
    (tmp_path / "lm").write_text(
        "\n".join(arpa_lines([list("abc"), list("abb"), list("c")])) + "\n"
    )
    model = kenlm.Model(str(tmp_path / "lm"))
    for history in ("", "a", "a b", "c c"):
        chances = [
            10 ** list(model.full_scores(f"{history} {word}", eos=False))[-1][0]
            for word in ("a", "b", "c", "?", "</s>")
        ]
        assert math.fsum(chances) == pytest.approx(1, abs=1e-5)


def test_an_oracle_file_may_hold_arrays_only(tmp_path):
    (tmp_path / "oracle").write_bytes(pickle.dumps([print]))
    with pytest.raises(SentiError, match="no array"):
        Oracle(tmp_path / "oracle")


def test_the_trigram_is_lmplzs(mirror, tmp_path, monkeypatch):
    arpa = list(
        arpa_lines(map(str.split, lines(*sorted(mirror.glob("yelp-shen/sentiment.dev.?")))))
    )
    assert arpa[1:4] == ["ngram 1=8271", "ngram 2=119197", "ngram 3=280699"]
    (tmp_path / "lm").write_text("\n".join(arpa) + "\n")
    outputs = [Sentence(line, "") for line in lines(mirror / "yelp-shen/sentiment.test.1")]
    monkeypatch.setattr(fluency, "normal_form", str)  # as lmplz was given them
    scores = metrics.measure("fluency", outputs, trigram=tmp_path / "lm", pretokenised=True)
    assert scores["perplexity"].value == pytest.approx(44.54508, abs=1e-3)


def test_relative_diversity_compares_as_many_sentences_of_each_label():
    real = [Sentence(f"same w{number}", "positive") for number in range(50)]  # Jaccard 1/3
    outputs = [Sentence("a b c", "positive"), Sentence("a b d", "positive")]  # 1/2
    scores = {score.name: score.value for score in variety.score(outputs, real)}
    assert scores["relative_diversity"] == pytest.approx(100 * (1 / 2) / (2 / 3))


def test_novelty_and_diversity_of_mr(mirror):
    dev, train = (
        [line.split()[1:] for line in lines(mirror / f"mr/stsa.binary.{x}")]
        for x in ("dev", "train")
    )
    assert variety.novelty(dev, train) == pytest.approx(0.719902, abs=1e-6)
    assert variety.diversity(dev) == pytest.approx(0.761689, abs=1e-6)


def test_seqgans_oracle(mirror):
    oracle = Oracle(mirror / "oracle/target_params_py3.pkl")
    assert oracle.nll(torch.arange(1, 21)[None]) == pytest.approx(11.86507, abs=1e-4)
    assert oracle.nll(torch.tensor(list(oracle.sample(2000, 0)))) == pytest.approx(5.754, abs=0.04)
    (logits, state), greedy = oracle.begin(1), []
    for _ in range(5):
        greedy.append(logits.argmax().item())
        logits, state = oracle.step(logits.argmax(1), state)
    assert greedy == [3918, 4342, 712, 4037, 1179]


@pytest.mark.parametrize(
    ("system", "source", "human"),
    [("cae", 20.38, 17.61), ("dualrl", 59.04, 54.95), ("tsst", 58.99, 53.78)],
)
def test_bleu_of_released_systems(mirror, system, source, human):
    def both(stem, encoding="utf-8"):
        return lines(mirror / f"{stem}.0", encoding=encoding) + lines(mirror / f"{stem}.1")

    texts = both(f"yelp-released/{system}")
    references = [
        both(f"yelp-references/reference{n}", "gbk" if n == 2 else "utf-8") for n in range(4)
    ]
    against = [
        [[line] for line in both("yelp-li/sentiment.test")],
        list(zip(*references, strict=True)),
    ]
    found = [corpus_bleu("bleu", texts, targets).value for targets in against]
    assert found == pytest.approx([source, human], abs=0.006)
