"""`senti augment`, with models so simple that every new row can be worked out by hand."""

import json
import random
from datetime import datetime
from itertools import count

import numpy as np
import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

import senti
from senti.augmenting import adding, choice, command, experiment, making
from senti.augmenting.choice import ALL, NOTHING, Gain, Parts, Stock
from senti.augmenting.making import Turner
from senti.augmenting.results import write_results
from senti.cli import main
from senti.data.sentences import OPPOSITE, SIDES, Sentence, write_sentences
from senti.generating import Exhausted
from senti.methods import reviser
from senti.pretrained import critic
from senti.rewriting import Revision, Rewriter

WORDS = {"negative": ["awful", "poor", "dull"], "positive": ["great", "fine", "lovely"]}
THINGS = "lamp desk sofa oven rug clock mirror kettle towel shelf fridge bench".split()
PLACES = "hall attic garden kitchen cellar office garage porch".split()


class Swapper(Rewriter):
    labels = SIDES
    saved = rebuild = None

    def revise_chunk(self, texts, label):
        to = SIDES[label]
        swaps = dict(zip(WORDS[OPPOSITE[to]], WORDS[to], strict=True))

        def revision(text):
            new = " ".join(swaps.get(word, word) for word in text.split())
            sure = 0.2 if "maybe" in text else 0.9
            if "broke" in text:
                return Revision(text, text, "unsure", 0.0)
            return Revision(text, new, "neutral" if new == text else "rewritten", sure)

        return list(map(revision, texts))


class Writer:
    labels = SIDES

    def stream(self, label, n, seed):
        yield from (f"=A {WORDS[label][i % 3]} {thing}." for i, thing in enumerate(THINGS[:n]))


def reviews(n=60):
    """No two have the same thing and place, so no rewrite is a real row."""
    subjects = [(thing, place) for thing in THINGS for place in PLACES]
    random.Random(0).shuffle(subjects)
    return [
        Sentence(f"A {WORDS[SIDES[i % 2]][i % 3]} {thing} for the {place}.", SIDES[i % 2])
        for i, (thing, place) in enumerate(subjects[:n])
    ]


def table():
    stars = {"negative": [1, 1, 2], "positive": [5, 5, 4]}
    rows = [(f"{i:03}", r.text, stars[r.label][i % 3]) for i, r in enumerate(reviews())]
    rows += [("060", "It is so-so, to be fair.", 3), ("061", "", 5), ("062", *rows[0][1:])]
    return pd.DataFrame(rows, columns=["id", "Review", "Stars"])


@pytest.fixture
def taught(monkeypatch):
    """What the generator was given to learn from."""
    lessons = []

    def model(workshop, method):
        lessons.append(workshop.lessons(method).read_text())
        return Writer()

    monkeypatch.setattr(making.Workshop, "model", model)
    monkeypatch.setattr(adding, "english", lambda *_: Swapper())
    monkeypatch.setattr(adding, "mostly_english", lambda _: True)
    return lessons


def run(*arguments):
    return CliRunner().invoke(main, ["augment", *map(str, arguments)])


def test_every_row_stays_and_new_ones_follow_in_the_users_terms(taught, tmp_path):
    table().to_csv(tmp_path / "in.csv", index=False)
    result = run(tmp_path / "in.csv", "--out", tmp_path / "out.csv")
    assert "before augmenting" in result.stdout
    assert "63 real rows, 60 rewritten and 24 generated" in result.stdout
    given, lines = ((tmp_path / f"{name}.csv").read_text().splitlines() for name in ("in", "out"))
    assert lines[:64] == ["id,Review,Stars,origin,source_row", *(f"{x},real," for x in given[1:])]
    assert lines[64] == f",{reviews()[0].text.replace('awful', 'great')},5,rewritten,0"
    assert lines[-2:] == [",A dull bench.,1,generated,", ",A lovely bench.,5,generated,"]
    out = pd.read_csv(tmp_path / "out.csv")
    for _, row in out[out.origin == "rewritten"].iterrows():
        source = out.loc[row.source_row]
        assert row.Review.split()[2:] == source.Review.split()[2:]
        assert row.Stars == (5 if source.Stars < 3 else 1)


@pytest.mark.parametrize("kind", ["tsv", "jsonl", "json", "xlsx", "parquet", "csv.gz"])
def test_each_format_holds_the_same_table(taught, tmp_path, kind):
    frame = senti.augment(table(), path := tmp_path / f"out.{kind}")
    written = {
        "tsv": lambda: pd.read_csv(path, sep="\t", dtype={"id": str}),
        "jsonl": lambda: pd.read_json(path, lines=True, dtype={"id": object}),
        "json": lambda: pd.read_json(path, dtype={"id": object}),
        "xlsx": lambda: pd.read_excel(path, dtype={"id": str}),
        "parquet": lambda: pd.read_parquet(path),
        "csv.gz": lambda: pd.read_csv(path, dtype={"id": str}),
    }[kind]()
    assert list(written.columns) == ["id", "Review", "Stars", "origin", "source_row"]
    assert list(written.id[:63]) == list(table().id)
    assert list(written.Stars) == list(frame.Stars)
    assert list(written.Review.fillna("")) == list(frame.Review)


def test_a_frame_keeps_its_types_its_index_and_a_column_called_origin(taught):
    given = table().assign(origin="Peru", big=2**60 + 1, Stars=lambda t: t.Stars.astype("category"))
    frame = senti.augment(given.set_index("id"))
    assert list(frame.origin[:63]) == ["Peru"] * 63
    assert list(frame.id[:63]) == list(given.id)
    assert frame.big[0] == 2**60 + 1
    assert frame.Stars.dtype == "category"
    assert set(frame.origin_2) == {"real", "rewritten", "generated"}
    assert "origin_2" in frame.attrs["report"]
    assert frame.attrs["gain"]["rows"] == 12


def test_json_keeps_its_lists_and_values(taught, tmp_path):
    rows = [{"tags": ["a"], "text": r.text, "label": SIDES.index(r.label)} for r in reviews()]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    senti.augment(tmp_path / "in.jsonl", tmp_path / "out.jsonl")
    out = list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
    assert out[:60] == [row | {"origin": "real", "source_row": None} for row in rows]
    assert [row["label"] for row in out[-2:]] == [0, 1]


def test_a_whole_number_of_json_stays_whole_above_empty_cells(taught, tmp_path):
    table().assign(votes=3).to_json(tmp_path / "in.json", orient="records")
    senti.augment(tmp_path / "in.json", tmp_path / "out.csv", label="Stars")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].endswith(",1,3,real,")


def test_nested_text_loses_no_other_value(taught, tmp_path):
    rows = [{"tags": ["a"], "review": {"text": r.text}, "label": r.label} for r in reviews()]
    (tmp_path / "in.json").write_text(json.dumps(rows))
    first = senti.augment(tmp_path / "in.json").iloc[0]
    assert (first["tags"], first["review.text"]) == (["a"], reviews()[0].text)


def test_a_table_of_likes_and_dislikes_gets_each_new_text_on_its_side(taught):
    texts = [review.text for review in reviews()]
    frame = senti.augment(pd.DataFrame({"disliked": texts[::2], "liked": texts[1::2]}))
    assert frame.iloc[-1].dropna().to_dict() == {"liked": "A lovely bench.", "origin": "generated"}
    assert frame.iloc[-2].disliked == "A dull bench."


def test_no_text_becomes_a_formula(taught, tmp_path):
    given = table().assign(note="=1+1", Review=lambda t: "- " + t.Review)
    frame = senti.augment(given, tmp_path / "out.xlsx")
    assert set(frame.Review[63:].str[0]) == {"A"}
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["D2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    senti.augment(given, tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").note[0] == "'=1+1"


def test_private_details_reach_no_model_and_no_new_row(taught):
    frame = senti.augment(table().assign(Review=lambda t: t.Review + " Write to ann@example.com."))
    assert frame.Review[:63].str.contains("@").all()
    assert len(frame) > 100 and not frame.Review[63:].str.contains("@").any()
    assert "lamp" in taught[0] and "@" not in taught[0]


def test_the_generator_reads_no_held_out_row(taught):
    senti.augment(table())
    parts = choice.split(choice.distinct(reviews()), lambda _: None)
    assert list(map(len, parts)) == [36, 12, 12]
    assert {json.loads(x)["text"] for x in taught[0].splitlines()} == {r.text for r in parts.train}


@pytest.mark.parametrize(
    ("out", "message"),
    [("in.csv", "change the input"), ("x.txt", "must end in"), ("in.csv/x.csv", "the input")],
)
def test_a_bad_out_is_refused_before_any_work(taught, tmp_path, out, message):
    table().to_csv(tmp_path / "in.csv", index=False)
    before = (tmp_path / "in.csv").read_bytes()
    assert message in run(tmp_path / "in.csv", "--out", tmp_path / out).stderr
    assert not taught and (tmp_path / "in.csv").read_bytes() == before


def test_too_few_rows_and_augmented_ones_are_refused(taught):
    with pytest.raises(senti.SentiError, match="has 15 different ones"):
        senti.augment(pd.concat([table()[:30]] * 3))
    with pytest.raises(senti.SentiError, match="augmented already"):
        senti.augment(senti.augment(table()))


def test_given_models_are_tested_only_on_rows_they_never_read(tmp_path, monkeypatch):
    rows, corpus = reviews(90), tmp_path / "work/results/corpora/reviews"
    with pytest.raises(senti.SentiError, match="whole folder"):
        senti.augment(table(), model=tmp_path)
    write_sentences(corpus / "unfiltered.jsonl", rows[:70])
    write_sentences(corpus / "valid.jsonl", rows[70:80])
    for name in ("rewriter", "generator"):
        (tmp_path / f"{name}.safetensors").touch()
    monkeypatch.setattr(command, "load_model", lambda *_: Swapper())
    models = command.trained_in(tmp_path, tmp_path, SIDES)
    parts = choice.split(rows, models.used_in)
    assert not models.pretrained
    assert list(map(set, parts)) == [set(rows[:70]), set(rows[70:80]), set(rows[80:])]
    with pytest.raises(senti.SentiError, match="these reviews have bad, good"):
        command.trained_in(tmp_path, tmp_path, ["good", "bad"])


def test_a_review_is_turned_without_the_sentences_that_cannot_be():
    turnable = Sentence("I bought it. An awful lamp. It broke.", "negative")
    stubborn = Sentence("I bought it. It broke.", "negative")
    turned = Turner(Swapper()).turned([turnable, stubborn])
    assert turned == {turnable: Sentence("I bought it. An great lamp.", "positive", turnable.text)}


def test_a_doubtful_sentence_is_kept_only_beside_a_sure_one():
    alone = Sentence("It is awful maybe.", "negative")
    beside = Sentence("It is awful maybe. An awful lamp.", "negative")
    turned = Turner(Swapper()).turned([alone, beside])
    assert [row.text for row in turned.values()] == ["It is great maybe. An great lamp."]


def test_a_generator_that_runs_dry_stops_early_with_as_many_of_each_label(caplog):
    drawn = []

    class Dry:
        error = Exhausted("dry")

        def stream(self, label, n, seed):
            for number in range(2 if label == "positive" else n):
                drawn.append(label)
                yield f"text {number}"
            raise self.error

    assert [row.label for row in making.samples(Dry(), SIDES, 250, 0)] == [*SIDES, *SIDES]
    assert drawn.count("negative") == 3 and "each label gets 2, not 250" in caplog.text
    Dry.error = senti.SentiError("cannot fetch the model")
    with pytest.raises(senti.SentiError, match="cannot fetch"):
        making.samples(Dry(), SIDES, 250, 0)


@pytest.mark.parametrize(
    "ending", ["My order number is 48213 and nobody answers.", "Regards, Priya Ramaswamy."]
)
def test_every_copy_of_a_private_sentence_goes(ending):
    copies = [ending.lower(), *[ending] * 6, ending.upper()]
    rows = [r._replace(text=f"{r.text} {copy}") for r, copy in zip(reviews(8), copies, strict=True)]
    assert list(making.public_sentences(rows).values()) == [[r.text] for r in reviews(8)]


def test_a_number_in_many_different_sentences_is_a_products():
    rows = [r._replace(text=f"{r.text[:-1]}, the 48213.") for r in reviews(8)]
    assert list(making.public_sentences(rows).values()) == [[r.text] for r in rows]


def test_lines_without_end_marks_stay_apart(tmp_path):
    review = Sentence("Such great sound\nSetup was easy.  It works\r\nBuy it", "positive")
    expected = "Such great sound\nSetup was easy. It works\nBuy it"
    assert Turner(Swapper()).turned([review])[review].text == expected.replace("great", "awful")
    lessons = making.Workshop(tmp_path, [review], {}).lessons("prompted_lm")
    assert json.loads(lessons.read_text())["text"] == expected


def test_run_ons_are_rewritten_without_samples(taught, caplog):
    frame = senti.augment(table().assign(Review=lambda t: "and so on " * 10 + t.Review)[:60])
    assert frame.origin.value_counts().to_dict() == {"real": 60, "rewritten": 60}
    assert not taught and "No rows are generated" in caplog.text


def test_a_generator_that_cannot_be_fetched_fails_before_any_rewriting(taught, monkeypatch):
    def offline(*_):
        raise senti.SentiError("cannot fetch the model")

    monkeypatch.setattr(making.Workshop, "model", offline)
    monkeypatch.setattr(Swapper, "revise_chunk", lambda *_: pytest.fail("it rewrote"))
    with pytest.raises(senti.SentiError, match="cannot fetch"):
        senti.augment(table())


def test_rows_of_word_level_models_must_prove_their_gain(taught, tmp_path):
    given = {"turner": Turner(Swapper()), "generator": Writer()}
    for pretrained, mix in [(True, ALL), (False, NOTHING)]:
        models = adding.Models(tmp_path, pretrained=pretrained, **given)
        assert adding.new_rows(reviews(), models).mix == mix


def test_english_shares_the_critics_engine_and_leaves_its_labels(monkeypatch):
    shared = reviser.Reviser(reviser.Settings(), None, {}, frozenset(), [], [])
    shared.engine = object()
    monkeypatch.setattr(critic, "english", lambda: shared)
    rewriter = Turner(adding.english(["good", "bad"], "cpu")).rewriter
    assert rewriter.engine is shared.engine
    assert (rewriter.labels, shared.labels) == (["bad", "good"], list(SIDES))


@pytest.mark.parametrize("kind", ["csv", "jsonl", "xlsx", "parquet"])
def test_unusual_columns_are_kept(taught, tmp_path, kind):
    given = table().assign(
        sparse=pd.arrays.SparseArray([7] * 63),
        span=pd.interval_range(0, 63),
        bin=pd.cut(range(63), [-1, 30, 70]),
        mixed=[1, "a", 2.5] * 21,
        when=pd.Timestamp("2018-07-31", tz="UTC"),
        Review=lambda t: t.Review.astype("category"),
    )
    frame = senti.augment(given, path := tmp_path / f"out.{kind}", text="Review", label="Stars")
    readers = {"csv": pd.read_csv, "xlsx": pd.read_excel, "parquet": pd.read_parquet}
    written = readers[kind](path) if kind in readers else pd.read_json(path, lines=True)
    for own in (frame, written):
        assert (own["sparse"][0], str(own.span[0]), str(own.bin[0])) == (7, "(0, 1]", "(-1, 30]")
        assert own[["sparse", "span", "bin", "mixed", "when"]][63:].isna().all(axis=None)
        assert own.Review.iloc[-1] == "A lovely bench."


def test_a_workbook_keeps_its_dates_booleans_and_texts(taught, tmp_path):
    book, day = openpyxl.Workbook(), datetime(2018, 7, 31)
    rows = [[r.text, r.label, day, i % 2 == 0, "12", i or "n/a"] for i, r in enumerate(reviews())]
    for row in [["Export"], [], ["text", "label", "day", "seen", "code", "n"], rows[0], []]:
        book.active.append(row)
    for row in rows[1:]:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    senti.augment(tmp_path / "in.xlsx", tmp_path / "out.xlsx")
    written = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert repr([list(row[:6]) for row in written[1:61]]) == repr(rows)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"reviews": [1]}, "a DataFrame or a path, not list"),
        ({"scale": 5}, "scale: "),
        ({"out": 5}, "`out` must be a path"),
        ({"model": Swapper()}, "`model` must be"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(wrong, message):
    with pytest.raises(senti.SentiError, match=message):
        senti.augment(**{"reviews": table()} | wrong)


@given(st.randoms(use_true_random=False))
def test_the_split_ignores_order_and_keeps_repeats_together(rng):
    rows = reviews() + [review._replace(text=review.text.upper()) for review in reviews()]
    shuffled = rng.sample(rows, len(rows))
    parts, again = (choice.split(choice.distinct(own), lambda _: None) for own in (rows, shuffled))
    assert parts == again
    assert sorted(r.text.lower() for part in parts for r in part) == sorted(
        review.text.lower() for review in reviews()
    )


def test_macro_f1_is_scikit_learns():
    rng = np.random.default_rng(0)
    truth, answers, counts = rng.integers(3, size=(3, 50))
    expected = 100 * f1_score(truth, answers, average="macro", sample_weight=counts)
    found = choice.macro_f1(np.eye(3)[truth], np.eye(3)[answers], counts[None])
    assert found == pytest.approx([expected])


def test_rows_that_mislead_are_left_out_and_rows_that_teach_are_taken():
    parts = choice.split(reviews(96), lambda _: None)
    wrong = [Sentence(word, OPPOSITE[label]) for label in SIDES for word in WORDS[label]] * 200
    assert choice.chosen_mix(Stock({}, wrong), parts, ALL).generated == 0
    _, before, after, low, high = choice.gain(Stock({}, wrong), parts, ALL)
    assert before == 100 and low <= after - before <= high < -30

    numbers = count()
    mute = [row._replace(text=f"thing{next(numbers)}") for row in parts.train]
    right = [row._replace(label=OPPOSITE[row.label]) for row in wrong]
    assert choice.chosen_mix(Stock({}, right), parts._replace(train=mute), NOTHING).generated > 0


@pytest.mark.parametrize(
    ("rare", "common", "mix"), [(100, 1000, ALL), (200, 2000, choice.LIGHT), (900, 1000, ALL)]
)
def test_only_a_rare_label_with_rows_enough_gets_the_light_mix(rare, common, mix):
    assert choice.usual_mix([Sentence("", "a")] * rare + [Sentence("", "b")] * common) == mix


def test_a_test_rows_rewrite_is_not_trained_on():
    parts = choice.split(reviews(96), lambda _: None)
    poison = {row: Sentence(row.text * 9, OPPOSITE[row.label]) for row in parts.test}
    assert Stock(poison, []).rows(ALL, parts.train + parts.valid) == []
    assert choice.gain(Stock(poison, []), parts, ALL)[3:] == (0, 0)
    assert choice.gain(Stock({}, []), Parts(parts.train, [], parts.test[:5]), ALL) is None


@pytest.mark.parametrize(
    ("gain", "ending"),
    [
        (Gain(50, 70, 80, 2, 17), "+10.0 (95% interval +2.0 to +17.0)."),
        (Gain(50, 70, 72, -3, 7), "it could be chance."),
        (Gain(50, 70, 69, -5, 3), "no gain on these rows."),
        (Gain(50, 70, 60, -15, -3), "were left out."),
        (None, "to measure it."),
    ],
)
def test_the_verdict_claims_no_more_than_the_interval(gain, ending):
    assert adding.Outcome([], ALL, gain, Stock({}, []), []).verdict().endswith(ending)


def test_revisions_are_paired_by_their_text_and_development_holds_reviews_out(tmp_path):
    turned = Turner(Swapper()).turned(reviews())
    revisions = [Sentence(*row[:2]) for row in turned.values()]
    files = {name: tmp_path / f"{name}.jsonl" for name in ("train", "revisions")}
    write_sentences(files["train"], reviews())
    write_sentences(files["revisions"], revisions[::-1])
    draw = experiment.drawn(files, {"negative": 5, "positive": 20}, 0)
    assert [row.text for row in draw["human"]] == [turned[row].text for row in draw["real"]]
    assert set(draw["original"]) == set(reviews()) - set(draw["real"])
    assert not set(draw["revised"]) & set(draw["human"])


def test_the_table_pairs_draws_against_the_better_baseline(tmp_path):
    values = dict(nothing=[50, 60, 70], class_weights=[52, 61, 70], eda=[53, 62, 71])
    values["augment"] = [57, 67, 77]
    cell = dict(classifier="tfidf", test="original", metric="macro_f1", added=0)
    records = [
        cell | dict(system=system, seed=seed, value=value)
        for system, own in values.items()
        for seed, value in enumerate(own)
    ]
    (tmp_path / "scores.json").write_text(json.dumps(records))
    setting = dict(title="Few", metric="macro_f1", sizes=dict(negative=1, positive=1))
    write_results({"few": [tmp_path / "scores.json"]}, tmp_path / "a.csv", {"few": setting}, "")
    row = pd.read_csv(tmp_path / "a.csv").set_index("system").loc["augment"]
    margin = 4.3027 / 3**0.5  # Student's t for two degrees; the gains are 4, 5 and 6
    assert (row.baseline, row.gain, row.over_nothing) == ("eda", 5, 7)
    assert (row.gain_low, row.gain_high) == pytest.approx((5 - margin, 5 + margin), abs=1e-3)
    assert "67.0 (+5.0, +2.5 to +7.5)" in (tmp_path / "a.md").read_text()
