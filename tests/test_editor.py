import math
import re
from copy import deepcopy

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import tensor
from torch.testing import assert_close

import senti
from senti.data.demo import TOPICS, demo_sentences
from senti.data.sentences import write_sentences
from senti.methods.editor.networks import Context, Lexicon, Splicer
from senti.methods.editor.search import NEW, Edits, Search, Versions, apply
from senti.methods.editor.surface import Surface, changed
from senti.wordlevel.language import END, Spelling
from senti.wordlevel.model import Examples
from senti.wordlevel.rewriter import is_tokenised, typed_tokens
from senti.wordlevel.tokeniser import spans, tokenise
from tests.tiny import language, train_tiny


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    write_sentences(folder / "train", demo_sentences(4000))
    sizes = dict(
        embedding_size=32,
        filler_size=32,
        critic_size=24,
        batch_size=64,
        learning_rate=0.01,
        epochs=6,
    )
    return senti.load(train_tiny("editor", {"train": folder / "train"}, folder / "model", sizes))


def edit(text, edited):
    surface = Surface(text, spans(text), Spelling(forms={"i": "I"}), is_tokenised(text))
    return changed(text, surface.changes(edited))


@pytest.mark.parametrize(
    ("text", "edited", "expected"),
    [
        ("  Awful  soup,\t$4.50!", ["great", 1, 2, 3, 4, 5], "  Great  soup,\t$4.50!"),
        ("It was AWFUL.", [0, 1, "so", "good", 3], "It was SO GOOD."),
        ("It wasn’t good.", [0, 1, 3, 4], "It was good."),
        ("Bob’s was good.", [0, 1, 2, "n't", 3, 4], "Bob’s wasn’t good."),
        ("it was good .", [0, 1, "n't", 2, 3], "it was n't good ."),
        ("We won't return", [0, "will", 3], "We will return"),
        ("It's good", [0, "is", "not", 2], "It is not good"),
        ("Good food.", ["not", 0, 1, 2], "Not good food."),
        ('"Not good."', [0, 2, 3, 4], '"Good."'),
        ("$5 each", ["worth", 0, 1, 2], "worth $5 each"),
        ("Tea (not hot)", [0, 1, 3, 4], "Tea (hot)"),
        ("Tea (hot)", [0, 1, "not", 2, "at", "all", 3], "Tea (not hot at all)"),
        ("Bad, sadly", [0, 1, "i", "say"], "Bad, I say"),
        ("这个很好吃。", [0, 1, "不", 3, 4, 5], "这个不好吃。"),
    ],
)
def test_new_words_take_the_case_and_spacing_of_their_place(text, edited, expected):
    assert edit(text, edited) == expected


@given(st.text(min_size=1).filter(spans))
def test_without_an_edit_every_byte_stays(text):
    assert edit(text, range(len(spans(text)))) == text


def test_typed_text_is_not_read_as_a_tokenised_corpuss_slips():
    known = language().model_copy(update={"words": ["<end>", "<unknown>", "great.", "won't"]})
    assert typed_tokens("Won't be great.", known) == ["wo", "n't", "be", "great", "."]
    assert typed_tokens("great. tea , good.", known) == ["great.", "tea", ",", "good", "."]


GAPS = st.sampled_from([" ", "  ", "\t", "\u00a0 "])
STRANGE = st.lists(
    st.sampled_from(["Zoë", "McQuill's", "$12.50", "☃", "QX-7", "rude@example.org", "好"]),
    min_size=1,
    max_size=2,
).map(" ".join)


@given(STRANGE, STRANGE, GAPS, GAPS)
def test_text_outside_the_edits_is_untouched(editor, before, after, gap, margin):
    head, tail = (
        f"{margin}The{gap}WAITER was{gap}very ",
        f" on{gap}Monday, {before}{gap}{after}.{margin}",
    )
    (rewrite,) = editor.rewrite([f"{head}rude{tail}"], to="positive")
    assert rewrite.startswith(head)
    assert rewrite.endswith(tail)
    assert rewrite[len(head) : -len(tail)] in re.findall(r"/(\w+)", " ".join(TOPICS.values()))


def test_every_clause_of_every_sentence_flips(editor):
    text = (
        "The soup was bland, and the waiter was very rude. We hated the dull film last night. " * 20
    )
    words = tokenise(editor.rewrite([text], to="positive")[0])
    assert not {"bland", "rude", "hated", "dull"} & set(words)
    assert [words.count(word) for word in ("soup", "waiter", "film")] == [20] * 3


def test_text_that_needs_no_edit_comes_back(editor):
    texts = ["", " \t", "?!", "The SOUP was really  tasty at noon."]
    assert editor.rewrite(texts, to="positive") == texts


def test_a_revision_says_what_became_of_its_text(editor):
    texts = ["The soup was bland.", "The soup was tasty.", "The soup at noon.", ""]
    frame = editor.revise(texts, to="positive")
    assert list(frame.status) == ["rewritten", "already", "neutral", "neutral"]
    assert list(frame.text[1:]) == texts[1:]
    assert 0.5 < frame.confidence[0] <= 1
    idle = deepcopy(editor)
    idle.settings = editor.settings.model_copy(update={"edit_cost": 1000})
    assert list(idle.stream(texts[:1], "positive")) == [(texts[0], texts[0], "unsure", None)]


def test_contexts_read_their_own_side_whatever_the_padding():
    context = Context(6, 3, 4, 0.0)
    left, right = context(tensor([[2, 3, 4, END], [2, 5, 4, END], [3, 4, END, END]]))
    assert_close(left[0, :2], left[1, :2])
    assert_close(right[0, 2:], right[1, 2:])
    assert_close(right[0, 1:4], right[2, :3])
    assert_close(context.extend(left[:1, 1], tensor([5])), left[1:2, 2])


def test_a_splice_keeps_each_halfs_label():
    examples = Examples(tensor([[2, 9, 3, END], [4, 5, 9, 6]]), tensor([0, 1]))
    tokens, labels = Splicer(examples)(examples.take(torch.zeros(200, dtype=torch.long)))
    found = {
        (tuple(t[t != END].tolist()), tuple(x[t != END].tolist()))
        for t, x in zip(tokens, labels, strict=True)
    }
    assert found == {((2, 9, 3), (0, 0, 0)), ((2, 9, 6), (0, 1, 1))}


def test_a_words_lean_is_its_smoothed_log_ratio():
    lexicon = Lexicon(language())
    lexicon.count(Examples(tensor([[2, 2, 2, 3], [3, 4, 4, 4]]), tensor([0, 1])))
    assert lexicon.lean[0, 2:5].tolist() == pytest.approx(
        [math.log(3.7 / 0.7), 0, math.log(0.7 / 3.7)]
    )


def test_edits_replace_insert_and_delete():
    words = tensor([[[7, 8, END], [9, END, END], [END] * 3]])
    edits = Edits(tensor([[1, 3, 0]]), tensor([[2, 3, 2]]), words, None, None)
    assert apply(Versions(tensor([[2, 3, 4]]), tensor([[0, 1, 2]])), edits).pairs() == [
        [(2, 0), (7, NEW), (8, NEW), (4, 2)],
        [(2, 0), (3, 1), (4, 2), (9, NEW)],
        [(4, 2)],
    ]


def test_no_edit_says_a_word_twice_however_much_the_judges_want_it():
    def put_seven_first(tokens, original):
        return Edits(
            tensor([[0]]), tensor([[0]]), tensor([[[7, END, END]]]), tensor([[-0.5]]), None
        )

    put_seven_first.settings = put_seven_first.label = None
    search = Search(put_seven_first, critic=None)
    search.shortfall = lambda tokens, lengths: (3.0 - (tokens == 7).sum(1)).relu()
    assert search(tensor([[2, 2]])) == [[(7, NEW), (2, 0), (2, 1)]]


def test_a_model_of_a_lower_cased_corpus_writes_a_capital_i(editor):
    model = deepcopy(editor)
    model.language = editor.language.model_copy(
        update={"pretokenised": True, "spelling": Spelling()}
    )
    (piece,) = model.pieces(0, "Sadly we left.")
    assert changed("Sadly we left.", piece.surface.changes([0, "i", 2, 3])) == "Sadly I left."
