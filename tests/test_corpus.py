import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from senti.data.demo import demo_sentences
from senti.data.download import fetch
from senti.data.formats import beer, beer_dump, read_part
from senti.data.sentences import Sentence, write_sentences
from senti.data.settings import Part, Splitting
from senti.data.splits import divide, split_corpus
from senti.errors import SentiError
from senti.wordlevel.filtering import filter_sentences, suitable_limit
from senti.workflow.outputs import released

HELLO = hashlib.sha256(b"hello\n").hexdigest()


def splitting(**values):
    return Splitting(parts=[Part(source="file", format="numbered")], **values)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("SENTI_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))
    (tmp_path / "served").write_bytes(b"hello\n")
    requests = count()

    class BusyAtFirst(SimpleHTTPRequestHandler):
        def do_GET(self):
            return super().do_GET() if next(requests) > 1 else self.send_error(503)

    with HTTPServer(("127.0.0.1", 0), partial(BusyAtFirst, directory=tmp_path)) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


@pytest.mark.parametrize("checksum", [HELLO, "ce013625030ba8dba906f756967f9e9ca394464a"])
def test_a_download_is_retried_and_checked_by_sha256_or_git_blob(server, tmp_path, checksum):
    fetch("file", f"{server}/served", checksum, tmp_path / "got")
    assert (tmp_path / "got").read_bytes() == b"hello\n"


@pytest.mark.parametrize(
    ("name", "checksum", "message"),
    [("served", "0" * 64, "wrong checksum"), ("gone", HELLO, "404")],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, name, checksum, message):
    with pytest.raises(SentiError, match=message):
        fetch("file", f"{server}/{name}", checksum, tmp_path / "out/got")
    assert not list(tmp_path.glob("out/*"))


def test_the_mirror_stands_in_for_the_url(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTI_MIRROR", str(tmp_path))
    fetch("served", f"{server}/gone", HELLO, tmp_path / "got")
    assert (tmp_path / "got").read_bytes() == b"hello\n"


def test_beer_ratings_are_twice_the_stars():
    line = "user\t\tale\t\t9 9 9 9 {}\t\tthin .<ssssss> flat ."
    assert beer(line.format(4)) == [Sentence("thin .", "negative"), Sentence("flat .", "negative")]
    assert [beer(line.format(rating))[0].label for rating in (5, 7, 8)] == ["", "", "positive"]


def test_the_beer_dump_is_read_and_never_run():
    review = beer_dump("{'review/overall': 4.5, 'review/text': 'Rich.\\t\\tSmooth finish.'}")
    assert review == [Sentence("Rich.", "positive"), Sentence("Smooth finish.", "positive")]
    with pytest.raises(ValueError, match="malformed"):
        beer_dump("{'review/text': print(1)}")


@pytest.mark.parametrize(
    ("content", "message"), [("1 good\n2 bad\n", "line 2: unknown label"), ("", "empty")]
)
def test_a_bad_corpus_is_named(tmp_path, content, message):
    (tmp_path / "file").write_text(content)
    with pytest.raises(SentiError, match=message):
        split_corpus(splitting(), {"file": tmp_path / "file"})


def test_references_follow_their_lines(tmp_path):
    files = {name: tmp_path / name for name in "ab"}
    files["a"].write_text("bad\n\ndull\n")
    files["b"].write_bytes("good\n\ncafé\n".encode("gbk"))
    part = Part(
        source="a",
        format="lines",
        label="negative",
        references=[{"source": "b", "encoding": "gbk"}],
    )
    assert [review[0].references for review in read_part(part, files)] == [["good"], ["café"]]


@given(
    st.lists(
        st.lists(st.text("abAB ", min_size=1, max_size=4), min_size=1, max_size=3), max_size=60
    )
)
def test_no_held_out_sentence_is_trained_on_and_all_are_counted(reviews):
    splits, counts = divide((([Sentence(t, "x") for t in r], None) for r in reviews), splitting())
    keys = [s.text.lower().replace(" ", "") for sentences in splits.values() for s in sentences]
    assert len(keys) == len(set(keys))
    assert counts.pop("read") == sum(map(len, reviews)) == len(keys) + counts.total()


def test_a_review_stays_in_one_split_whatever_the_order():
    reviews = [([Sentence(f"{n} a", "x"), Sentence(f"{n} b", "x")], None) for n in range(100)]
    splits, backwards = (divide(order, splitting())[0] for order in (reviews, reviews[::-1]))
    for name, sentences in splits.items():
        assert len({s.text.split()[0] for s in sentences}) * 2 == len(sentences) > 0
        assert set(sentences) == set(backwards[name])


def test_a_published_test_set_stays_whole_and_leaves_training():
    good, private = [Sentence("good", "x")], [Sentence("ring 555-010-4477", "x")]
    reviews = [(good, "train"), (private, "train"), (good, "test"), (good, "test")]
    settings = Splitting(parts=[Part(source="", split="test")], private=False)
    splits, counts = divide(reviews, settings)
    assert (splits["train"], splits["test"]) == ([], good * 2)
    assert (counts["held_out"], counts["contact_details"]) == (1, 1)


@pytest.mark.parametrize("form", ["reviews", "jsonl"])
def test_a_given_split_stays_as_given_with_its_references(tmp_path, form):
    test = [
        Sentence(f"Bad {n}. Ask Mr Quill.", "negative", None, ["Good.", "Fine"]) for n in [1, 1, 2]
    ]
    write_sentences(tmp_path / "test.jsonl", test)
    write_sentences(
        tmp_path / "rest.jsonl", (s._replace(references=None) for s in demo_sentences(99))
    )
    parts = [Part(source="rest", format=form), Part(source="test", format=form, split="test")]
    files = {name: tmp_path / f"{name}.jsonl" for name in ("rest", "test")}
    splits, _ = split_corpus(Splitting(parts=parts, most_sentences=8), files)
    assert splits["test"] == test


def test_the_cap_on_sentences_spares_a_rare_label():
    reviews = [([Sentence(f"s{n}", "rare" if n < 3 else "usual")], "train") for n in range(50)]
    splits, counts = divide(reviews, splitting(most_sentences=5))
    assert sorted(s.label for s in splits["train"]) == ["rare"] * 3 + ["usual"] * 5
    assert counts["over_most_sentences"] == 42


def test_the_filter_tests_a_sentences_own_label():
    sentences = [Sentence(text, "x") for text in ("sure", "edge", "wrong", "far too long")]
    kept, counts = filter_sentences(sentences, [0.9, 0.8, 0.05, 1], 0.8, 2, True)
    assert kept == sentences[:2]
    assert (counts["too_long"], counts["ambiguous"], counts["train"]) == (1, 1, 2)


def test_by_default_an_unsure_classifier_keeps_the_clearer_half_but_nothing_it_rejects():
    chances = {
        "sure": [0.95, 0.9, 0.85, 0.7],
        "unsure": [0.7, 0.65, 0.6, 0.55],
        "x": [0.6, 0.4, 0.3],
    }
    sentences = [Sentence("text", label) for label, own in chances.items() for _ in own]
    flat = [chance for own in chances.values() for chance in own]
    _, counts = filter_sentences(sentences, flat, None, 2, True)
    assert counts["labels"] == {"sure": 3, "unsure": 2, "x": 1}


def test_the_length_limit_keeps_nine_in_ten():
    assert [suitable_limit(range(n)) for n in (5, 40, 400)] == [15, 36, 48]


def test_the_demo_corpus_cannot_be_memorised():
    assert len({sentence.text for sentence in demo_sentences(6000)}) > 5500


def test_released_outputs_must_match_line_for_line(tmp_path):
    sources = [Sentence("a", "positive"), Sentence("b", "negative"), Sentence("c", "positive")]
    files = {name: tmp_path / name for name in ("sentences", "from_0", "from_1")}
    write_sentences(files["sentences"], sources)
    files["from_0"].write_text("B\n\n")
    files["from_1"].write_bytes(b"\xef\xbb\xbfA\r\nC")
    expected = [("A", "negative", "a"), ("B", "positive", "b"), ("C", "negative", "c")]
    assert [output[:3] for output in released(files, ["negative", "positive"])] == expected
    files["from_1"].write_text("A\n")
    with pytest.raises(SentiError, match="1 lines for 2 positive"):
        released(files, ["negative", "positive"])
