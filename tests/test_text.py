import pytest
from hypothesis import given
from hypothesis import strategies as st

from senti.data.privacy import digest, has_contact
from senti.data.sentences import Sentence, next_labels
from senti.data.text import split_sentences
from senti.wordlevel.language import END, UNKNOWN, Language
from senti.wordlevel.tokeniser import spans, tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It wasn’t Bob's.", "it was n't bob 's ."),
        ("$4.50 for so-so tea...", "$ 4.50 for so-so tea ..."),
        ("The &#34;Q&A&#34; &amp; more", "the &#34; q & a &#34; &amp; more"),
        ("很好吃 ok", "很 好 吃 ok"),
        ("बहुत अच्छा!", "बहुत अच्छा !"),
    ],
)
def test_tokens(text, tokens):
    assert tokenise(text) == tokens.split()


@given(st.text())
def test_spans_cover_everything_but_white_space_in_order(text):
    found = spans(text)
    edges = [edge for span in found for edge in span]
    assert edges == sorted(edges)
    assert "".join("".join(text[a:b] for a, b in found).split()) == "".join(text.split())


def test_sentences():
    text = 'Dr. Lee paid $4.50. "Never again!" Why?\r\n好吃。很贵'
    assert split_sentences(text) == [
        "Dr. Lee paid $4.50.",
        '"Never again!"',
        "Why?",
        "好吃。",
        "很贵",
    ]


def test_an_html_line_break_ends_a_sentence():
    assert split_sentences("Bad.<br /><br />Really bad<BR>No") == ["Bad.", "Really bad", "No"]


def learned(texts, min_count=1):
    return Language.learn([Sentence(text, "x") for text in texts], False, min_count, 20)


def test_rare_words_are_unknown_and_rows_are_padded():
    language = learned(["b a b", "b a c"], min_count=2)
    assert language.words[2:] == ["b", "a"]
    assert language.encode(["A c"]).tolist() == [[3, UNKNOWN, END]]


@pytest.mark.parametrize(
    "texts",
    [
        ["My iPhone (the old one) isn't bad, and I love it!", "The one I love is old, and bad."],
        ["tempat nya enak , murah .", "murah dan enak !"],
        ["这家店很好吃。", "我的iPhone很贵，不好。"],  # noqa: RUF001
    ],
)
def test_text_is_written_as_the_corpus_writes_it(texts):
    language = learned(texts)
    assert [language.decode(row) for row in language.encode(texts)] == texts


@pytest.mark.parametrize(
    "text",
    [
        "mail jo.b@example.org",
        "jo @ example . org",
        "(555) 010-4477",
        "+44 20 7946 0018",
        "08123456789",
    ],
)
def test_contact_details_are_found(text):
    assert has_contact(f"Call {text} now")


@pytest.mark.parametrize(
    "text", ["$1,299.99 in 2019", "lunch @ noon", " ".join(map(str, range(90, 110)))]
)
def test_other_numbers_are_no_contact_details(text):
    assert not has_contact(text)


def test_a_digest_ignores_case_and_punctuation_only():
    assert digest("Love it!") == digest("love  it .") != digest("love it too")


def test_negative_and_positive_swap_beside_a_third_label():
    expected = {"negative": "positive", "neutral": "positive", "positive": "negative"}
    assert next_labels(expected) == expected
    assert next_labels("abc") == {"a": "b", "b": "c", "c": "a"}
