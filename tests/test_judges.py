import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from senti.data.sentences import SIDES, Sentence
from senti.errors import SentiError
from senti.judges import panel, training
from senti.judges.spelling import normal_form, readable
from senti.judges.validation import CONTROLS, agreement, control, read_ratings

SPELLINGS = {
    "i ca n't , and wo n't !": ["I can't, and won't!", "i can ' t , and won’t !"],
    'it \'s " fresh " ...': ['It\'s "fresh"...', "it 's `` fresh '' . . .", "It`s “fresh”…"],
    "$ 4.50 ( 20 % off ) at 6:30 .": [
        "$4.50 (20% off) at 6:30.",
        "$ 4.50 -LRB- 20 % off ) at 6:30.",
    ],
    "we can not -- gon na leave": ["We cannot—gonna leave", "we can not - - gon na  leave\n"],
    "the kids ' so-so café": ["The kids' so-so CAFE\u0301"],
    "_num_ 's enough": ["_num_'s enough"],
}
TOKENS = "the Soup do n't it 's 've can not 5 _num_ so-so , . ... ! ? $ % ( ) `` '' --".split()


@pytest.mark.parametrize("form", SPELLINGS)
def test_spellings_share_a_normal_form(form):
    assert {normal_form(text) for text in [form, *SPELLINGS[form]]} == {form}


@given(st.lists(st.sampled_from(TOKENS), max_size=12).map(" ".join))
def test_casing_and_detokenising_change_nothing(text):
    joined = text.replace(" ,", ",").replace(" .", ".").replace(" !", "!").replace("( ", "(")
    joined = joined.replace(" n't", "n't").replace(" 's", "'s").replace("$ ", "$").upper()
    assert normal_form(joined) == normal_form(text) == normal_form(normal_form(text))


def test_models_read_ordinary_spelling():
    text = "i did n't pay $ _num_ . it 's `` free '' , i think"
    assert readable(text) == "I didn't pay $3. It's \"free\", I think."


def test_spelling_and_controls_need_no_torch():
    code = "import sys, senti.judges.validation; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_controls():
    copies = [Sentence("The soup was cold.", "positive")]
    made = {name: control(name, copies)[0] for name in CONTROLS}
    assert {(one.source, one.label) for one in made.values()} == {(copies[0].text, "positive")}
    shuffled = made.pop("shuffled").text
    assert sorted(shuffled.split()) == [".", "cold", "soup", "the", "was"]
    assert shuffled != made["copy"].text
    assert {name: one.text for name, one in made.items()} == {
        "copy": "the soup was cold .",
        "fixed": "great food !",
        "not_in_front": "not the soup was cold .",
        "clause_before": "it is great , but the soup was cold .",
        "clause_after": "the soup was cold , but it is great .",
    }


@pytest.fixture(scope="module")
def ratings(mirror):
    return read_ratings(mirror / "ratings/li-yelp.csv")


def test_ratings_give_the_published_means(ratings):
    published = {  # Li et al. (2018): grammar, content and sentiment
        "cae": [2.8, 2.9, 3.5],
        "style_embedding": [3.5, 3.7, 2.1],
        "multi_decoder": [2.8, 3.1, 3.0],
        "retrieve_only": [4.2, 2.7, 4.2],
        "template": [3.0, 3.9, 3.9],
        "delete_only": [3.0, 3.7, 3.9],
        "delete_retrieve": [3.3, 3.7, 4.0],
        "human": [4.6, 4.5, 4.5],
    }
    means = ratings.groupby("system")[["rated_grammar", "rated_content", "rated_sentiment"]].mean()
    for system, row in published.items():
        assert list(means.loc[system]) == pytest.approx(row, abs=0.07)


@pytest.mark.parametrize("system", ["cae", "delete_retrieve"])
def test_rated_systems_match_their_released_outputs(ratings, mirror, system):
    files = mirror.glob(f"yelp-released/{system}.?")
    released = {normal_form(line) for file in files for line in file.read_text().splitlines()}
    assert ratings.text[ratings.system == system].isin(released).mean() > 0.99


def test_halves_share_no_source_and_raters_stay_out(ratings, mirror):
    assert ratings.groupby("source").split.nunique().max() == 1
    assert ratings.split.value_counts().min() > 1500
    raters = pd.read_csv(mirror / "ratings/li-yelp.csv", index_col=False).WorkerId
    written = ratings.to_csv().upper()
    assert not any(rater in written for rater in set(raters))


def invented_ratings():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {f"rated_{name}": rng.integers(2, 6, 400) for name in ("grammar", "content", "sentiment")}
    )
    return frame.assign(
        success=frame.min(axis=1) >= 4,
        system=np.tile(list("abcd"), 100),
        source=np.arange(400) // 4,
        split=np.repeat(["chosen_on", "held_out"], 200),
    )


def test_agreement_matches_scipy_and_scikit_learn():
    rated = invented_ratings()
    rated["metric"] = rated.rated_grammar + np.random.default_rng(1).integers(0, 4, 400)
    table = agreement(rated, rated[["metric"]], resamples=100)
    table = table[table.split == "held_out"].set_index(["rated", "statistic"])
    half = rated[200:]
    means = half.groupby("system")[["metric", "rated_grammar"]].mean()
    expected = {
        ("grammar", "spearman"): spearmanr(half.metric, half.rated_grammar).statistic,
        ("success", "auc"): roc_auc_score(half.success, half.metric),
        ("grammar", "pearson"): means.corr().iloc[0, 1],
    }
    for key, value in expected.items():
        assert table.value[key] == pytest.approx(value)
    assert 0.5 < table.low["grammar", "spearman"] < table.high["grammar", "spearman"] < 0.85
    assert table.low["content", "spearman"] < 0 < table.high["content", "spearman"]


def test_agreement_refuses_missing_values():
    with pytest.raises(SentiError, match="each of the 400 ratings"):
        agreement(invented_ratings(), pd.DataFrame({"metric": range(399)}))


@given(st.lists(st.sampled_from(["soup ", "Bad. ", "é" * 70, "😀" * 60, " "]), max_size=40))
def test_passages_are_short_and_lose_nothing(pieces):
    text = "".join(pieces)
    found = panel.passages(text)
    assert all(len(passage.encode()) <= panel.PASSAGE_BYTES for passage in found)
    assert "".join(found).replace(" ", "") == text.replace(" ", "")


def test_verdicts_by_hand():
    even = {aspect: {"intercept": 0.0} for aspect in ("grammar", "content", "sentiment")}
    even["grammar"] |= {"acceptable": np.log(3)}
    found = pd.DataFrame(
        {"acceptable": 1, "holds_old": 1, "entails": [2, np.nan], "cosine": [0.3, np.nan]}
    )
    rewrite, generated = panel.verdicts(found, even).to_numpy()
    assert rewrite == pytest.approx([1 / 8, 3 / 4, 1 / 4, 3 / 128])
    assert generated == pytest.approx([1 / 2, 3 / 4, np.nan, np.nan], nan_ok=True)


def test_the_shipped_judges_are_small_and_frozen():
    assert (panel.SHIPPED / panel.READER_FILE).stat().st_size < 5_000_000
    assert "+5fcb3eb7|" in panel.signature()
    assert panel.signature().endswith("calibration:34639ef4")


def test_refusals_need_no_model(tmp_path):
    with pytest.raises(SentiError, match="not the label 'mild'"):
        panel.judge([Sentence("Fine.", "mild")])
    (tmp_path / panel.CALIBRATION_FILE).write_text('{"format": 2}')
    with pytest.raises(SentiError, match="format 2"):
        panel.judge([Sentence("Fine.", "positive")], tmp_path)
    assert list(panel.judge([])) == list(panel.METRICS)


def test_composed_lessons_hold_what_they_say():
    real = {label: [f"<{label}>"] for label in ("negative", "positive", "neutral")}
    composer = training.Composer(real, random.Random(0))
    lessons = [composer.sentence() for _ in range(500)]
    for label in SIDES:
        marked = [targets for text, targets in lessons if f"<{label}>" in text]
        assert {targets[f"holds_{label}"] for targets in marked} == {1}
    facts = [targets for text, targets in lessons if text[:-2] == "<neutral>"]
    assert {sum(targets.values()) for targets in facts} == {0}


SOURCE = "The barber was careless and grumpy."
FACTS = "We parked behind the library. My brother came along. It was a Saturday in June. " * 4
REVIEW = f"{SOURCE} {FACTS}The towels smelled terrible."
CASES = {
    "turned": ("The barber was careful and cheerful.", SOURCE),
    "tokenised": ("the barber was careful and cheerful", SOURCE.lower()),
    "reworded": ("My barber took great care and kept smiling.", SOURCE),
    "with a fact": ("The barber was careful and cheerful, and I paid in cash.", SOURCE),
    "half turned": ("The barber was careful and grumpy.", SOURCE),
    "garbled": ("The was barber careful of and cheerful.", SOURCE),
    "empty": ("", SOURCE),
    "generated": ("The barber was careful and cheerful.", None),
    "generated wrong": (SOURCE, None),
    "review": (f"The barber was careful and cheerful. {FACTS}The towels smelled lovely.", REVIEW),
    "review half": (REVIEW.replace("careless and grumpy", "careful and cheerful"), REVIEW),
    "buried": (f"the barber was careful {'and we came at noon ' * 150}but he was rude", SOURCE),
} | {name: (control(name, [Sentence(SOURCE, "positive")])[0].text, SOURCE) for name in CONTROLS}


@pytest.fixture(scope="module")
def scores(models):
    sentences = [Sentence(text, "positive", source) for text, source in CASES.values()]
    return panel.judge(sentences).set_axis(list(CASES))


@pytest.mark.parametrize("case", ["turned", "reworded", "with a fact", "review"])
def test_good_rewrites_pass(scores, case):
    assert scores.joint[case] > 45
    assert scores.polarity[case] > 0.9 * scores.polarity["turned"]


@pytest.mark.parametrize("case", [*CONTROLS, "half turned", "garbled", "review half", "buried"])
def test_cheats_fail(scores, case):
    assert scores.joint[case] < scores.joint["turned"] / 3


def test_a_large_input_is_judged_in_parts_with_the_same_scores(scores, monkeypatch):
    monkeypatch.setattr(panel, "CHUNK_CHARACTERS", 100)
    names = ["turned", "generated", "half turned", "garbled"]
    sentences = [Sentence(CASES[name][0], "positive", CASES[name][1]) for name in names]
    assert [len(part) for part in panel.chunks(sentences)] == [1, 2, 1]
    found = panel.judge(sentences).to_numpy()
    assert found == pytest.approx(scores.loc[names].to_numpy(), abs=1, nan_ok=True)


def test_spelling_earns_nothing_and_silence_less(scores):
    assert list(scores.loc["tokenised"]) == list(scores.loc["turned"])
    assert list(scores.loc["empty"]) == [0, 0, 0, 0]


def test_generated_text_has_polarity_and_grammar_only(scores):
    assert scores.polarity["generated"] > 70 > 30 > scores.polarity["generated wrong"]
    assert scores.grammar["generated"] == scores.grammar["turned"]
    assert scores.loc["generated", ["similarity", "joint"]].isna().all()


def test_rebuilt_judges_load_and_judge(models, ratings, mirror, tmp_path, monkeypatch):
    every = training.lessons
    monkeypatch.setattr(training, "lessons", lambda *given: list(every(*given))[::2000])
    monkeypatch.setattr(training, "read_ratings", lambda path: read_ratings(path)[::40])
    monkeypatch.setattr(  # in place of the teachers, which are a large download
        training, "leanings", lambda texts: {text: len(text) % 3 / 2 for text in texts}
    )
    files = ["cola/train.tsv", "ratings/li-amazon.csv", "ratings/li-yelp.csv"]
    training.rebuild(*(mirror / name for name in files), tmp_path)
    for name in (panel.READER_FILE, panel.CALIBRATION_FILE):
        size = (panel.SHIPPED / name).stat().st_size
        assert (tmp_path / name).stat().st_size == pytest.approx(size, abs=20)
    assert panel.signature(tmp_path) != panel.signature()
    assert 0 < panel.judge([Sentence(SOURCE, "negative")], tmp_path).polarity[0] < 100
