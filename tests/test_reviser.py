"""The reviser's parts, and its training on a tiny random base. test_english.py has the real one."""

import random
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import senti
from senti.data.labels import two_sides
from senti.errors import SentiError, Stopped
from senti.methods.reviser import Reviser, Settings, lessons, pieces, training
from senti.methods.reviser.lessons import OPINIONS, Lesson
from senti.methods.reviser.surface import Surface, facts, words
from senti.pretrained.bases import Base
from senti.training.job import Data, train_method
from senti.training.model_file import read_model_file


@pytest.mark.parametrize(
    ("typed", "plain", "rewrite", "edited"),
    [
        ("It is an awful pen.", None, "It is a fine pen.", None),
        ("Not good.", None, "Good.", None),
        ("It is good", None, "It is not good at all", None),
        ("<b>Bad</b> R&amp;B", "Bad R&B", "Good R&B", "<b>Good</b> R&amp;B"),
        ("- **Very bad** fan", "Very bad fan", "Nice fan", "- **Nice** fan"),
        ("<i>very</i> bad", "very bad", "nice", "<i>nice</i>"),
        ("[Bad](http://a.b/c) one", "Bad one", "Good one", "[Good](http://a.b/c) one"),
        ("Bad: www.a.b/c_d.", "Bad: example.com.", "Good: example.com.", "Good: www.a.b/c_d."),
        ("it was n't good .", "it wasn't good.", "it was good.", "it was good ."),
        ("we do like it !", "we do like it!", "We don't like it, no!", "we do n't like it , no !"),
        ("_num_ bad days .", "20 bad days.", "20 good days.", "_num_ good days ."),
        ("It’s bad", "It's bad", "It's what I'd want", "It’s what I’d want"),
        ("SO BAD", "So bad", "So good", "SO GOOD"),
        ("Is it bad\xa0?", "Is it bad?", "Is it bad now?", "Is it bad now\xa0?"),
        (
            "It is an **awful** pen",
            "It is an awful pen",
            "It is a fine pen",
            "It is a **fine** pen",
        ),
        ("It was *not* good.", "It was not good.", "It was good.", "It was good."),
        ("I don`t like it", "I don't like it", "I like it", "I like it"),
        ("So ~~good~~ bad", "So  bad", "So  good", "So ~~good~~ good"),
        ("Avoid www.a.b", "Avoid example.com", "example.com rules", "www.a.b rules"),
        ("soooooo  bad", "sooo bad", "very bad", "very  bad"),
    ],
)
def test_an_edit_of_the_plain_form_keeps_all_else_as_typed(typed, plain, rewrite, edited):
    surface = Surface(typed)
    assert surface.plain == (plain or typed)
    assert surface.edited(rewrite) == (edited or rewrite)


TYPED = st.lists(
    st.sampled_from([*"ab A1.,!'’*_<>&;[]()\xa0\t", "<b>", "&amp;", "n't", "www.a.b", "aaaa", "ß"])
).map("".join)


@given(TYPED)
def test_no_edit_changes_no_byte(typed):
    assert Surface(typed).edited(Surface(typed).plain) == typed


@given(*[st.lists(st.sampled_from(["The", "soup", "was", "not", "hot"]), min_size=1)] * 2)
def test_any_edit_of_plain_words_arrives_whole(old, new):
    assert Surface(" ".join([*old, "Ann"])).edited(" ".join(new)) == " ".join(new)


@given(TYPED.map(lambda text: text * 30))
def test_pieces_are_in_order_and_apart(typed):
    edges = [edge for piece in pieces(typed) for edge in piece[:2]]
    assert edges == sorted(edges)


def test_facts_are_numbers_names_and_handles_but_no_opinion():
    text = "Awful! Jorge at Good Times took two hours, $12.50 and five stars, @bob"
    found = facts(text, ordinary={"awful", "good", "times"})
    assert set(found) == {"jorge", "good", "times", "two", "$", "12.50", "bob"}
    assert not facts("Awful Sound Quality", ordinary={"awful", "sound", "quality"})


def test_a_written_line_teaches_both_ways_and_its_mixed_form():
    line = "A {dull|fine|fine} view{ and| and|, but} a {hard|soft|hard} bed."
    found = list(lessons.written_lessons([line, "We came by bus."], random.Random(0)))
    negative, positive = "A dull view and a hard bed.", "A fine view and a soft bed."
    assert found[:2] == [
        Lesson(negative, "negative", "positive", positive),
        Lesson(positive, "positive", "negative", negative),
    ]
    assert found[2][:2] == ("A fine view, but a hard bed.", "mixed")
    assert found[-1] == Lesson("We came by bus.", "neutral")


def test_film_reviews_are_paired_by_their_text_and_not_by_row(tmp_path):
    plot = "A man walks his dog through the old town every day."
    (tmp_path / "old").write_text(f"s\tt\nNegative\t{plot} It is a dull film.\n")
    (tmp_path / "new").write_text(f"s\tt\nNegative\tNo.\nPositive\t{plot} It is a fine film.\n")
    assert list(lessons.film_lessons(tmp_path / "old", tmp_path / "new")) == [
        Lesson(plot, "neutral"),
        Lesson("It is a dull film.", "negative", "positive", "It is a fine film."),
        Lesson("It is a fine film.", "positive", "negative", "It is a dull film."),
    ]


def test_the_written_data_is_well_formed_and_calibration_is_held_out():
    lines = lessons.written_lines("**/*.txt")
    assert {len(group) for line in lines for group in lessons.groups(line)} == {2, 3}
    assert not any(set("{|}") & set(lessons.GROUP.sub("", line)) for line in lines)
    taught = {row.source for row in lessons.judged("attempts")}
    taught |= {lesson.text for lesson in lessons.written_lessons(lines, random.Random(0))}
    held_out = {row.source for row in lessons.judged("calibration")}
    assert len(held_out & taught) < 0.05 * len(held_out)  # only the likes of "Love it."


def test_no_written_pair_is_a_test_sentence(mirror):
    def key(text):
        return "".join(filter(str.isalnum, text.lower()))

    files = mirror.glob("yelp-li/sentiment.test.*")
    tested = {key(line) for file in files for line in file.read_text().splitlines()}
    written = lessons.written_lessons(lessons.written_lines("**/*.txt"), random.Random(0))
    assert not tested & {key(lesson.text) for lesson in written if lesson.to}


@pytest.mark.parametrize(
    ("labels", "sides"),
    [
        (["pos", "neg"], ["neg", "pos"]),
        (["recommended", "not recommended"], ["not recommended", "recommended"]),
        (["negative", "neutral", "positive"], None),
        (["angry", "sad"], None),
    ],
)
def test_only_two_opposite_labels_are_served(labels, sides):
    assert two_sides(labels) == sides


class Scripted:
    """An engine whose critic goes by single words, and which proposes what it is given."""

    def __init__(self, proposals):
        self.proposals = proposals

    def first_words(self, texts, _):
        def opinion(text):
            bad, good = "bad" in words(text), "good" in words(text)
            return (
                "mixed"
                if bad and good
                else "negative"
                if bad
                else "positive"
                if good
                else "neutral"
            )

        return np.array([[0.96 if opinion(t) == o else 0.01 for o in OPINIONS] for t in texts])

    def continuations(self, texts, prefix, beams):
        return [dict.fromkeys(self.proposals.get(text, [text])[:beams], -1.0) for text in texts]


def revised(text, proposals):
    ordinary = frozenset("it is so we came bad good and cost".split())
    model = Reviser(Settings(), Base("none"), {}, ordinary, [], [0, 1, 0, 0, 0, 0, 0, 0])
    model.engine = Scripted(proposals)
    (revision,) = model.stream([text], "positive")
    return revision.text, revision.status


def test_a_text_is_turned_whole_or_not_at_all():
    proposals = {"It is bad.": ["It is good."]}
    assert revised("We  came.\nIt is bad. ", proposals) == ("We  came.\nIt is good. ", "rewritten")
    assert revised("It is bad. So bad.", proposals) == ("It is bad. So bad.", "unsure")
    assert revised("We came. So good.", proposals) == ("We came. So good.", "already")
    assert revised("We came.", proposals) == ("We came.", "neutral")


def test_list_numbers_and_tags_stay_and_faces_turn():
    text = '1. <img alt="bad. So bad">It is bad. 😡 :('
    turned = '1. <img alt="bad. So bad">It is good. 😍 :)'
    assert revised(text, {"It is bad.": ["It is good."]}) == (turned, "rewritten")


def test_a_proposal_that_changes_a_fact_is_refused():
    wrong = ["Ann is good, cost $6", "It is good, cost $5", "Ann is good, cost $5, Bo"]
    source, right = "Ann is bad, cost $5", "Ann is good, cost $5"
    assert revised(source, {source: wrong}) == (source, "unsure")
    assert revised(source, {source: [*wrong, right]}) == (right, "rewritten")


def test_a_half_turned_sentence_goes_in_again():
    proposals = {"bad and bad": ["good and bad"], "good and bad": ["good and so good"]}
    assert revised("bad and bad", proposals) == ("good and so good", "rewritten")


@pytest.fixture(scope="module")
def tiny_base(tmp_path_factory):
    from tokenizers import ByteLevelBPETokenizer
    from transformers import BartConfig, BartForConditionalGeneration, BartTokenizer

    folder, learnt = tmp_path_factory.mktemp("base"), ByteLevelBPETokenizer()
    texts = [*lessons.written_lines()[:200], *[f" {' '.join(OPINIONS)}"] * 200]
    learnt.train_from_iterator(
        texts, 600, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    )
    learnt.save_model(str(folder))
    BartTokenizer.from_pretrained(folder).save_pretrained(folder)
    sizes = dict(layers=1, attention_heads=2, ffn_dim=16)
    sizes = {f"{part}_{key}": n for part in ("encoder", "decoder") for key, n in sizes.items()}
    config = BartConfig(vocab_size=learnt.get_vocab_size(), d_model=16, **sizes)
    BartForConditionalGeneration(config).save_pretrained(folder)
    return folder


@pytest.fixture
def train(tiny_base, files, tmp_path, monkeypatch):
    lines, judged = lessons.written_lines()[:30], lessons.judged("calibration")[::40]
    monkeypatch.setattr(training, "written_lines", lambda *_: lines)
    monkeypatch.setattr(training, "judged", lambda _: judged)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    data = Data({name: path for name, path in files.items() if name != "start"}, True)
    settings = dict(base=str(tiny_base), rank=2, written_passes=1, beams=2)
    settings |= dict(sentences=8, validation_sentences=4)

    def run(name, **options):
        train_method(
            "reviser", settings, data, tmp_path / name, seed=0, code="", device="cpu", **options
        )
        return tmp_path / name

    return run


def test_training_stopped_in_each_phase_gives_the_same_small_file(train, tiny_base):
    whole, stopped_in = train("whole"), []
    for _ in range(4):
        stop = threading.Event()

        def progress(now, stop=stop):
            if now.phase not in stopped_in:
                stopped_in.append(now.phase)
                stop.set()

        with pytest.raises(Stopped):
            train("stopped", progress=progress, stop=stop)
    assert stopped_in == ["pairs", "unruly pairs", "drafts", "adapting"]
    assert train("stopped").read_bytes() == whole.read_bytes()
    header, tensors = read_model_file(whole)
    assert header["base"] == {"name": str(tiny_base), "revision": None}
    assert {name for name in tensors if "lora_" not in name} == {"shortlist"}
    assert senti.load(whole).revise(["the soup was cold ."], to="positive").shape == (1, 4)


@pytest.mark.parametrize("wins", [True, False])
def test_an_adaptation_is_kept_only_if_it_wins(wins, train, monkeypatch):
    compared = []

    def worth(model, start, *_):
        compared.append(model)
        return float((model is not start) == wins)

    monkeypatch.setattr(training, "worth", worth)
    saved = read_model_file(train("model"))[1]
    same = [
        all(np.array_equal(m.weights[name], saved[name]) for name in m.weights) for m in compared
    ]
    assert same == [not wins, wins]


def test_another_kind_of_base_is_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(SentiError, match="must be a BART model"):
        training.is_bart_base(Base(str(tmp_path)))
