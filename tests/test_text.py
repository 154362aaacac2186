import pytest
from hypothesis import given
from hypothesis import strategies as st

from senti.data.privacy import digest, has_contact
from senti.data.sentences import Sentence, next_labels
from senti.data.text import split_sentences
from senti.methods.editor.networks import WORD
from senti.methods.editor.surface import ADDRESS
from senti.wordlevel.language import END, UNKNOWN, Language
from senti.wordlevel.rewriter import SET_APART, sentence_slices
from senti.wordlevel.tokeniser import CLITIC, TOKEN, spans, tokenise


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


def test_a_clitic_is_stray_on_a_word_that_never_had_it():
    language = learned(["It won't go, and isn’t it Bob's?", "I'm a soup. Bob's soup!"])
    assert language.hosts == {"n't": ["is", "wo"], "'s": ["bob"], "'m": ["i"]}
    sound = ["It WON'T go", "Isn’t it?", "I'm Bob's soup", "a soup"]
    stray = ["It soupn't go", "I isn'tn't", "I'mn't", "a soup n't", "n't it", "It'm"]
    assert list(filter(language.has_stray_clitic, sound + stray)) == stray


def test_a_word_too_rare_to_be_learned_is_no_host():
    assert learned(["Zed's tea", "Bob's tea", "Bob's"], min_count=2).hosts == {"'s": ["bob"]}


def test_long_text_is_cut_at_every_sentence_and_then_evenly():
    tokens = [*tokenise("Fine.But why?! At 9"), "a.m.", *"a b c d".split()]
    assert [" ".join(tokens[part]) for part in sentence_slices(tokens, 4)] == [
        "fine .", "but why ? !", "at 9 a.m.", "a b c d"
    ]  # fmt: skip


@given(
    st.lists(
        st.sampled_from([*"aisfS\u0131ß1.-'’&#@:/ !\u0308🇩👍\u200d", "n't", "'s"]),
        min_size=1,
        max_size=3,
    )
)
def test_no_pattern_stalls_on_a_stretched_text(unit):
    """A pattern that is worse than linear would need minutes."""
    text = f"t{''.join(unit) * 20_000}_0"
    for pattern in (TOKEN, CLITIC, SET_APART, ADDRESS):
        pattern.findall(text, timeout=10)
    assert not WORD.fullmatch(text, timeout=10)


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
