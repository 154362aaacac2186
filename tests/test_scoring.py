"""`senti score`, the metric `judged`, and the checks on other people's files."""

import json
import random
import re
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.feature_extraction.text import TfidfVectorizer

import senti
from senti import metrics, scoring
from senti.cli import main
from senti.data.formats import read_lines
from senti.data.sentences import Sentence, write_sentences
from senti.errors import SentiError
from senti.judges import panel
from senti.metrics.fluency import write_trigram
from senti.report import tables
from senti.settings import ClassifierSettings
from senti.workflow import outputs, recipe
from senti.workflow.outputs import word_vectors
from senti.workflow.training import write_model

THINGS = "soup bread waiter music patio coffee salad price menu lamp chair wine".split()
THINGS += "cake tea rice fish beer host view decor pizza pasta steak sauce".split()
TEST = [
    Sentence(
        f"the {thing} at table {12 * half + n} , seat {50 + 12 * half + n} , was {word} .", label
    )
    for half, (label, word) in enumerate([("negative", "bad"), ("positive", "good")])
    for n, thing in enumerate(THINGS[half::2])
]
OTHER = {"bad": "good", "good": "bad"}
TURNED = [re.sub("bad|good", lambda word: OTHER[word[0]], one.text) for one in TEST]
WANTED = ["positive"] * 12 + ["negative"] * 12
TABLE = pd.DataFrame({"source": [one.text for one in TEST], "text": TURNED, "label": WANTED})


@pytest.fixture
def heard(monkeypatch, tmp_path):
    """Stand-in judges, which give 80 for the right adjective and else 0. Lists what they read."""
    sentences = []

    def judge(batch):
        sentences.extend(batch)
        words = {"positive": "good", "negative": "bad"}
        marks = [80.0 if words[one.label] in one.text.lower() else 0.0 for one in batch]
        paired = [mark if one.source else None for mark, one in zip(marks, batch, strict=True)]
        table = {"polarity": marks, "grammar": 90, "similarity": paired, "joint": paired}
        return pd.DataFrame(table, dtype=float)

    monkeypatch.setattr(panel, "judge", judge)
    monkeypatch.chdir(tmp_path)
    return sentences


def saved(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines))
    return name


def run(*arguments):
    return CliRunner().invoke(main, ["score", *arguments])


def test_every_kind_of_file_gives_the_same_scores(heard):
    half = TABLE[:12]
    half.to_json("a.jsonl", orient="records", lines=True)
    half.rename(columns=str.title).assign(Label="POS").to_csv("a.csv", encoding="utf-8-sig")
    plain = [
        saved("a.txt", half.text),
        "--source",
        saved("in.txt", half.source),
        "--to",
        "positive",
    ]
    found = [json.loads(run(*given, "--json").stdout) for given in (["a.jsonl"], ["a.csv"], plain)]
    assert found[0] == found[1] == found[2] == pytest.approx(dict(senti.score(half)["value"]))
    assert list(found[0]) == ["joint", "polarity", "grammar", "similarity", "bleu", "chrf"]
    assert (found[0]["joint"], found[0]["grammar"]) == (80, 90)


def test_several_files_are_paired_by_source_and_seeds_get_a_spread(heard):
    worse = TABLE.assign(text=[*TABLE.source[:12], *TURNED[12:]])[::-1]
    joint = senti.score(TABLE, worse, TABLE[::-1]).loc["joint"]
    assert list(joint.difference[1:]) == pytest.approx([-40, 0])
    assert (joint.p.iloc[1] < 0.01, joint.p.iloc[2]) == (True, 1)
    joint = senti.score(TABLE, worse, seeds=True).loc["joint"]
    assert list(joint[["value", "std", "seeds"]]) == pytest.approx([60, 800**0.5, 2])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([TABLE.drop(columns="label")], "no column 'label'"),
        ([TABLE[:0]], "no text|no column"),
        ([TABLE.assign(source=["", *TABLE.source[1:]])], "row 1 has no source"),
        ([TABLE.assign(text=random.Random(0).sample(TURNED, 24))], "shuffled"),
        ([TABLE, TABLE[1:]], "differ in their sources"),
        ([TABLE, TABLE.drop(columns="source")], "some have none"),
        (["gone.csv"], "gone.csv"),
        (["lines.txt"], "--to LABEL"),
    ],
)
def test_bad_input_is_named_before_any_judging(heard, given, message):
    with pytest.raises(SentiError, match=message):
        senti.score(*given)
    assert heard == []


def released(negative, positive):
    write_sentences(Path("test.jsonl"), TEST)
    files = {"from_0": saved("0", negative), "from_1": saved("1", positive)}
    files = {key: Path(name) for key, name in (files | {"sentences": "test.jsonl"}).items()}
    return outputs.released(files, ["negative", "positive"])


@pytest.mark.parametrize(
    ("negative", "cause"),
    [
        (TURNED[12:], "swapped"),
        (random.Random(0).sample(TURNED[:12], 12), "shuffled"),
        ([*TURNED[1:12], ""], "shifted by 1"),
        (TURNED[:11], "11 lines for 12"),
    ],
)
def test_misplaced_lines_are_refused_with_the_cause(heard, negative, cause):
    with pytest.raises(SentiError, match=cause):
        released(negative, TURNED[12:])


def test_a_poor_system_is_not_refused(heard):
    assert len(released([TEST[0].text] * 12, [""] * 12)) == 24


def test_a_human_meets_only_the_other_references(tmp_path):
    write_sentences(tmp_path / "t", [Sentence("s", "negative", references=list("abcd"))])
    (third,) = outputs.human({"sentences": tmp_path / "t"}, 2)
    assert (third.text, third.references) == ("c", list("abd"))


def test_a_text_is_judged_once_however_it_is_spelt(heard):
    first = list(map(Sentence, TURNED, WANTED, TABLE.source))
    again = [one._replace(text=one.text.upper().replace(" .", ".")) for one in first]
    before = metrics.measure("judged", first[:20] * 2, memory="memory")["joint"]
    after = metrics.measure("judged", again, memory="memory")["joint"]
    assert (len(heard), before.value, after.each) == (24, 80, [80] * 24)
    assert not any("soup" in file.read_text() for file in Path("memory").rglob("*.json"))


def test_samples_are_judged_on_a_subset_and_reviews_by_sentence(heard):
    samples = [Sentence(f"The soup number {n} was good.", "positive") for n in range(1500)]
    assert {"polarity", "grammar"} == set(senti.score(pd.DataFrame(samples)).index)
    assert len(heard) == 1000
    reviews = [Sentence("The soup was good. We sat outside. It was good.", "recommended")]
    reviews.append(Sentence("The bread was bad.", "not recommended"))
    scores = metrics.measure("judged", reviews, by_sentence=True)
    assert scores["polarity"].each == pytest.approx([160 / 3, 80])
    assert scores["passed_by_label"].value["recommended"] == dict(polarity=[2, 3], grammar=[3, 3])


def test_other_labels_get_no_polarity_and_other_languages_no_judges(heard):
    scores = metrics.measure("judged", [Sentence(text, "formal") for text in TURNED])
    assert set(scores) == {"grammar", "passed_by_label"}
    french = Sentence("La soupe était froide et le serveur n'est jamais revenu.", "negative")
    assert metrics.measure("judged", [french] * 3) == {}


def test_only_senti_train_goes_on_without_the_judges(monkeypatch):
    def unreachable(batch):
        raise SentiError("cannot fetch the model")

    monkeypatch.setattr(panel, "judge", unreachable)
    own = recipe.read_config(recipe.CONFIG / "own.yaml")["judging"]
    assert metrics.measure("judged", TEST, **own) == {}
    with pytest.raises(SentiError, match="cannot fetch"):
        senti.score(TABLE)


@pytest.fixture
def yelp(heard, monkeypatch, tmp_path):
    """The corpus `yelp`, made of TEST."""
    both = [*TEST, *map(Sentence, TURNED, WANTED)]
    for split, first in {"train": "well", "valid": "so"}.items():
        write_sentences(tmp_path / split, [s._replace(text=f"{first} {s.text}") for s in both])
    pairs = zip(TEST, TURNED, strict=True)
    write_sentences(tmp_path / "test", [s._replace(references=[text]) for s, text in pairs])
    parts = [
        {"source": str(tmp_path / split), "format": "jsonl", "split": split}
        for split in ("train", "valid", "test")
    ]
    small = {"embedding_size": 8, "filters": 16, "epochs": 40, "learning_rate": 0.02}
    changes = {"corpora": {"yelp": {"parts": parts, "classifier": small}}}
    read = recipe.read_config
    monkeypatch.setattr(recipe, "read_config", lambda path: recipe.merged(read(path), changes))
    monkeypatch.setattr(scoring, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(scoring, "LEADERBOARD", tmp_path / "board.csv")
    return tmp_path / "results/corpora/yelp"


def test_a_corpus_adds_its_references_metrics_and_leaderboard(yelp):
    scores = senti.score(TABLE[::-1], corpus="yelp", against="copy")
    ours, copy = (own["value"] for _, own in scores.groupby("system", sort=False))
    assert list(ours[["accuracy", "reference_bleu", "joint"]]) == pytest.approx([100, 100, 80])
    assert list(copy[["accuracy", "bleu", "joint"]]) == pytest.approx([0, 100, 0])

    trained = (yelp / "evaluator.safetensors").stat().st_mtime_ns
    rival = {"corpus": "yelp", "metric": "joint", "mean": 12.3, "system": "rival"}
    signatures = {"rival": panel.signature(), "outdated": "another"}
    rows = [
        rival | {"system": name, "signature": signature} for name, signature in signatures.items()
    ]
    pd.DataFrame(rows).to_csv("board.csv")
    files = saved("out.0", TURNED[:12]), saved("out.1", TURNED[12:])
    shown = run(*files, "--per-label", "--corpus", "yelp").stdout
    assert re.search(r"> out\.0 +80\.0 .*\nrival +12\.3", shown)
    assert "outdated" not in shown
    assert (yelp / "evaluator.safetensors").stat().st_mtime_ns == trained

    assert "swapped" in run(*files[::-1], "--per-label", "--corpus", "yelp").stderr
    assert "--per-label" in run(*files, "--corpus", "yelp").stderr
    with pytest.raises(SentiError, match="labels are swapped"):
        senti.score(TABLE.assign(label=WANTED[::-1]), corpus="yelp")


@pytest.fixture(scope="module")
def small_yelp(mirror, tmp_path_factory):
    """Yelp's test sentences, and an evaluator and a trigram of its validation sentences."""

    def both(stem):
        return [
            Sentence(line, label)
            for digit, label in scoring.DIGITS.items()
            for line in read_lines(mirror / f"{stem}.{digit}", "utf-8")
        ]

    folder = tmp_path_factory.mktemp("yelp")
    files = {name: folder / f"{name}.jsonl" for name in ("train", "valid", "sentences")}
    write_sentences(files["train"], both("yelp-li/sentiment.dev"))
    write_sentences(files["valid"], both("yelp-li/sentiment.dev")[::40])
    stems = ["yelp-li/sentiment.test", "yelp-references/reference0", "yelp-references/reference1"]
    rows = zip(*map(both, stems), strict=True)
    test = [one._replace(references=[r.text for r in others]) for one, *others in rows]
    write_sentences(files["sentences"], test)
    small = ClassifierSettings(embedding_size=16, filters=8, epochs=2, learning_rate=0.02)
    write_model(
        files, folder / "cnn", None, small.model_dump(), True, seed=0, code="", device="cpu"
    )
    write_trigram(files, folder / "arpa", True)
    return {
        "sentences": files["sentences"],
        "classifier": folder / "cnn",
        "trigram": folder / "arpa",
    }


def as_typed(text):
    text = re.sub(r" (?=n't|'(s|m|d|re|ve|ll)\b|[.,!?;:%)]|'')|(?<=[$(]) |(?<=``) ", "", text)
    text = re.sub(r"\bi\b", "I", text.replace("``", "“").replace("''", "”"))
    return text[:1].upper() + text[1:]


def test_casing_and_detokenising_tsst_moves_no_metric(mirror, small_yelp, models):
    files = {f"from_{digit}": mirror / f"yelp-released/tsst.{digit}" for digit in "01"}
    tokenised = outputs.released(small_yelp | files, ["negative", "positive"])
    typed = [one._replace(text=as_typed(one.text)) for one in tokenised]
    assert sum(a != b for a, b in zip(tokenised, typed, strict=True)) > 980

    def values(rows):
        given = small_yelp | {"sentences": scoring.read_sentences(small_yelp["sentences"])}
        given["accuracy"] = metrics.measure("accuracy", rows, **given)
        scores = given["accuracy"] | metrics.measure("judged", rows[::50])
        for name in ("bleu", "fluency"):
            scores |= metrics.measure(name, rows, **given, pretokenised=True)
        columns = [column for column in metrics.columns().values() if column.name in scores]
        return {c.name: c.scale("transfer") * scores[c.name].value for c in columns}

    before, after = values(tokenised), values(typed)
    assert len(before) == 11
    assert after.pop("perplexity") == pytest.approx(before.pop("perplexity"), rel=0.02)
    assert after == pytest.approx(before, abs=1)


def test_every_metric_of_rewrites_is_set_against_the_ratings(
    mirror, small_yelp, heard, monkeypatch
):
    from senti.judges import validation

    ratings, agreement = validation.read_ratings, validation.agreement
    monkeypatch.setattr(validation, "read_ratings", lambda path: ratings(path)[:400])
    monkeypatch.setattr(validation, "agreement", lambda *given: agreement(*given, resamples=5))
    names = metrics.applicable("transfer", [*small_yelp, "sources"], ["judges"])
    files = small_yelp | {"ratings": mirror / "ratings/li-yelp.csv"}
    data = tables.agreement(files, names, pretokenised=True).data
    wanted = {column.name for name in names for column in metrics.catalogue()[name].columns}
    assert (set(data.metric), set(data.split)) == (wanted, {"held_out", "chosen_on"})
    values = data.query("level == 'sentence'").groupby(["metric", "rated"]).value.mean()
    assert values["chrf", "content"] > 0.3 > 0 > values["chrf", "sentiment"]
    assert values["perplexity", "grammar"] > 0


def test_the_order_check_weighs_words_as_scikit_learn_does():
    sources, texts = ["the tea was cold", "the staff was rude", "cold chips"], ["hot tea", "new"]
    peer = TfidfVectorizer(analyzer=lambda text: ["", *text.split()]).fit(sources)
    originals, found = word_vectors(sources, texts)
    expected = peer.transform(sources) @ peer.transform(texts).T
    assert (originals @ found.T).toarray() == pytest.approx(expected.toarray())
