"""The generators on a pretrained model: their parts, a tiny random base, and the shipped primer."""

import json
import random
import threading
from collections import Counter

import numpy as np
import pytest
import tokenizers
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import senti
from senti.data.demo import demo_sentences
from senti.data.near_copies import is_near, sketches
from senti.data.sentences import Sentence, read_sentences, write_sentences
from senti.data.whole_reviews import write_whole_reviews
from senti.errors import SentiError, Stopped
from senti.generating import Wish
from senti.methods import prompted_lm, sentigan_lm
from senti.pretrained import critic, passages
from senti.pretrained.bases import Base
from senti.pretrained.critic import Critic
from senti.pretrained.generator import Sample, is_well_formed, likeliest, whole_sentences
from senti.pretrained.language_model import LanguageModel, Line, Sampler
from senti.pretrained.llama import Llama
from senti.training.devices import CPU
from senti.training.job import Data, train_method
from senti.training.model_file import read_model_file

SIDES = ["negative", "positive"]
SMALL = {
    "prompted_lm": dict(rank=2, lessons=48, longest=24, least_confidence=0, unlikely_share=0),
    "sentigan_lm": dict(rounds=2, samples=12, real=12),
}


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A random Llama whose heads share keys, with a tokeniser of the demo's sentences."""
    folder, tokeniser = tmp_path_factory.mktemp("llama"), tokenizers.ByteLevelBPETokenizer()
    texts = [sentence.text for sentence in demo_sentences(400)]
    tokeniser.train_from_iterator(texts, 600, show_progress=False, special_tokens=["<end>"])
    tokeniser.save(str(folder / "tokenizer.json"))
    sizes = dict(hidden_size=32, intermediate_size=48, num_hidden_layers=2, initializer_range=0.4)
    heads = dict(num_attention_heads=4, num_key_value_heads=2)
    config = transformers.LlamaConfig(vocab_size=600, eos_token_id=0, **sizes, **heads)
    torch.manual_seed(0)
    network = transformers.LlamaForCausalLM(config)
    for name, weight in network.named_parameters():
        if "norm" in name:
            weight.data.uniform_(0.5, 1.5)
    network.save_pretrained(folder)
    return folder


@pytest.fixture
def exact(base, monkeypatch):
    """Ours in float32 with every subword allowed, and the same network in transformers."""
    monkeypatch.setattr("senti.training.devices.cpu_has_bfloat16", lambda: False)
    model = LanguageModel(Base(str(base)), 2, {}, CPU)
    model.shortlist = torch.arange(600)
    return model, transformers.LlamaForCausalLM.from_pretrained(base)


def opinion(**given):
    return dict.fromkeys([*SIDES, "mixed", "neutral", "wrong"], 0.0) | given


class Keywords:
    """Stands in for `english`."""

    def opinions(self, sentences):
        names = {"bad": "negative", "good": "positive", "but": "mixed"}
        found = [next((names[w] for w in names if w in s.lower()), "neutral") for s in sentences]
        return [
            opinion(**{name: 1.0}, wrong=float("xx" in sentence))
            for name, sentence in zip(found, sentences, strict=True)
        ]


@pytest.fixture
def keywords(monkeypatch):
    monkeypatch.setattr(critic, "english", Keywords)


def test_log_chances_are_those_of_transformers(exact):
    model, peer = exact
    lines = [Line([5, 6, 7], [8, 9, 0]), Line([5], [300, 301, 302, 303, 304, 305, 0])]
    for (prompt, text, _), ours in zip(lines, model.log_chances(lines), strict=True):
        log_g = peer(torch.tensor([prompt + text])).logits[0].log_softmax(1)
        wanted = [log_g[len(prompt) - 1 + place, subword] for place, subword in enumerate(text)]
        assert ours[ours != 0].tolist() == pytest.approx(torch.stack(wanted).tolist(), abs=1e-4)


def test_the_likeliest_draws_are_greedy_texts_of_transformers_while_rows_leave(exact):
    model, peer = exact
    rng = random.Random(0)
    prompts = [[5, 6, *rng.sample(range(1, 600), rng.randint(1, 4))] for _ in range(40)]
    greedy = [
        peer.generate(torch.tensor([p]), max_new_tokens=8, eos_token_id=-1)[0, len(p) :].tolist()
        for p in prompts
    ]
    model.end = Counter(n for text in greedy for n in set(text)).most_common(1)[0][0]
    ending = [row for row, text in enumerate(greedy) if model.end in text]
    rows = ending * (20 // len(ending) + 1) + list(range(40))  # enough that the batch shrinks
    drawn = model.draw([prompts[row] for row in rows], Sampler(8, 1, 0.99999, 0, torch.Generator()))
    for row, line in zip(rows, drawn, strict=True):
        length = greedy[row].index(model.end) + 1 if row in ending else 8
        assert line.text[:8] == greedy[row][:length]
    assert drawn[0].surprise == pytest.approx(-model.log_chances(drawn[:1]).sum().item(), rel=0.2)


def test_the_least_likely_are_withheld_but_not_for_having_more_sentences():
    surprises = {"No. Oh. So. Go.": 30, "Yes.": 16, "Well.": 14}
    samples = [Sample(text, Line([], [], surprise)) for text, surprise in surprises.items()]
    assert likeliest(samples, 0.6) == ["No. Oh. So. Go.", "Well."]


def test_folding_an_adapter_in_changes_nothing(base):
    network, tokens = Llama(base, 2, torch.float32), torch.randint(600, (3, 5))
    plain = network(tokens)
    for weight in network.parameters():
        weight.data.normal_(0, 0.1)
    adapted = network(tokens)
    network.fold()
    assert torch.allclose(network(tokens), adapted, atol=1e-4)
    assert not torch.allclose(plain, adapted, atol=0.01)


def test_another_kind_of_base_is_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(SentiError, match="must be a plain Llama model"):
        Llama(tmp_path, 2, torch.float32)


def test_a_draw_drops_unlikely_subwords_and_shuns_repeats():
    logits = torch.tensor([0.5, 0.3, 0.16, 0.04]).log().expand(20_000, 4)
    repeats = torch.tensor([False, True, False, False])
    sampler = Sampler(1, 1, 0.1, np.log(3), torch.Generator().manual_seed(0))
    shares = sampler.choice(logits, repeats).flatten().bincount(minlength=4) / 20_000
    assert shares.tolist() == pytest.approx([0.5 / 0.76, 0.1 / 0.76, 0.16 / 0.76, 0], abs=0.01)


def test_the_penalty_loss_has_the_gradient_of_the_expected_penalty_and_divergence():
    logits = torch.tensor([0.3, -1.0, 0.8], requires_grad=True)
    log_start, penalty = torch.tensor([0.2, 0.5, 0.3]).log(), torch.tensor([0.9, 0.1, 0.4])
    log_g = logits.log_softmax(0)
    expected = (log_g.exp() * (penalty + 0.5 * (log_g - log_start))).sum()
    each = [
        sentigan_lm.penalty_loss(log_g[None, [n]], log_start[None, [n]], penalty[[n]], 0.5)
        for n in range(3)
    ]
    estimate = torch.stack(each) @ log_g.exp().detach()
    wanted, found = (
        torch.autograd.grad(v, logits, retain_graph=True) for v in (expected, estimate)
    )
    assert torch.allclose(wanted[0], found[0], atol=1e-6)


def test_the_discriminator_knows_each_label_and_what_only_samples_say():
    def features(text, chances, count=30):
        return sentigan_lm.features([text] * count, np.tile(chances, (count, 1)))

    real = [features("a bad soup", [1, 0]), features("a good soup", [0, 1])]
    samples = ["a bad soup", "a good soup", *["blah blah blah"] * 28]
    chances = np.array([[1, 0], [0, 1], *[[0, 0]] * 28])
    d = sentigan_lm.discriminated(real, sentigan_lm.features(samples, chances))
    assert d.argmax(1).tolist() == [0, 1, *[2] * 28]


def test_a_text_is_clear_if_every_sentence_fits_and_one_has_the_label():
    found = [opinion(negative=0.8, positive=0.1, mixed=0.1), opinion(neutral=1, wrong=0.5)]
    chances = Critic(["bad", "good"]).weighed(["two sentences"], [found])
    assert chances[0].tolist() == pytest.approx([0.8 * 0.5 * 0.8, 0.1 * 0.5 * 0.1])


def test_a_middle_label_is_known_by_its_words_and_may_be_mixed(keywords):
    texts = {"neg": "a bad one", "neu": "cheap but slow", "pos": "a good one"}
    critic = Critic.of([Sentence(text, label) for label, text in texts.items()])
    assert critic.chances(list(texts.values())).diagonal().tolist() == [1, 1, 1]


@pytest.mark.parametrize("labels", [["billing", "parcel"], ["billing", "login", "parcel"]])
def test_labels_that_are_no_opinions_are_told_apart_by_their_words(labels, keywords):
    examples = [Sentence(f"my {label} case {n}", label) for label in labels for n in range(9)]
    texts = [*(f"about the {label}" for label in labels), "xx parcel"]
    chances = Critic.of(examples).chances(texts)
    assert (chances[:-1] > 0.88).tolist() == np.eye(len(labels), dtype=bool).tolist()
    assert not chances[-1].any()


def test_a_review_loses_what_is_unsound_or_against_its_label(exact, keywords, monkeypatch):
    monkeypatch.setattr(passages, "FEWEST_CLEAR", 1)
    reviews = ["Bad soup. Good tea. Bad xx. We left", "We left.", "Bad one. " + "Bad. " * 30]
    data = Data()
    data.train = [*(Sentence(text, "negative") for text in reviews), Sentence("Bad.", "positive")]
    texts, _ = passages.clear_passages(
        data, Critic(SIDES), 0, 99, 0.5, exact[0], 40, random.Random(0)
    )
    assert "Bad soup. We left." in texts and "We left." not in texts
    assert " ".join(texts).count("Bad") == 32
    assert all(len(exact[0].numbers(f" {text}")) < 40 for text in texts)


def test_topics_are_nouns_that_are_typical_of_the_texts():
    texts = ["The kettle is slow.", "My kettle, the best kettle!", "The lid.", "All the time."]
    filler = "It is a time for all of us and so on and on. " * 20 + "so " * 2000
    assert prompted_lm.topics_of([*texts, filler]) == {"kettle": 3**0.5}


@pytest.mark.parametrize(
    ("drawn", "whole", "is_fit"),
    [
        (" It broke.\nI sent it back and", "It broke.", False),
        ("It broke at once. So I", "It broke at once.", True),
        ('It says "sorry."', 'It says "sorry."', True),
        ("it is a dull film .", "it is a dull film .", True),
        ("It broke and then", "It broke and then", False),
        ("I love it and I love it.", "I love it and I love it.", False),
        ("Love it. Fine one. Love it!", "Love it. Fine one. Love it!", False),
    ],
)
def test_no_text_is_cut_short_or_stutters(drawn, whole, is_fit):
    assert (whole_sentences(drawn, True), is_well_formed(whole)) == (whole, is_fit)


def test_a_full_stop_at_the_limit_of_length_ends_no_sentence():
    assert whole_sentences("It is fine. I paid only $49.", False) == "It is fine."
    assert not is_well_formed(whole_sentences("I paid only $49.", False))


@pytest.mark.parametrize(
    ("about", "text", "is_met"),
    [
        ("battery", "Batteries die.", True),
        ("Battery life", "The life of this battery", True),
        ("battery life", "The battery died.", False),
        ("ear", "I can hear it.", False),
        ("app", "Apparently so.", False),
        ("car", "I care.", False),
        ("apps", "The app.", True),
        ("charging", "It won't charge.", True),
        ("glass", "Two glasses.", True),
        ("c++ (new)", "New to C", True),
        ("电池", "这个电池不好", True),
    ],
)
def test_a_text_is_on_its_topic_if_it_has_each_word(about, text, is_met):
    assert Wish(0, about=about).is_met_by(text) == is_met


@given(st.sets(st.integers(0, 999), min_size=10, max_size=30), st.integers(0, 9))
def test_a_text_with_one_word_changed_is_near_and_one_with_half_is_not(numbers, place):
    words = [f"w{number}" for number in numbers]
    known = sketches([f"Yes. {' '.join(words)}.", "Something else."])
    one = " ".join([*words[:place], "new", *words[place + 1 :]]).upper()
    half = " ".join([*words[::2], *(f"x{word}" for word in words[1::2])])
    assert is_near([one, f"Well then, so be it. {one}!", half], known).tolist() == [
        True,
        True,
        False,
    ]


def test_whole_reviews_hold_training_sentences_only(tmp_path):
    reviews = [("One. Private. Two.", "positive"), ("Held out.", "negative"), ("One.", "negative")]
    write_sentences(tmp_path / "all.jsonl", [Sentence(*review) for review in reviews])
    write_sentences(tmp_path / "train", [Sentence(text, "positive") for text in ("One.", "Two.")])
    files = {"all": tmp_path / "all.jsonl", "unfiltered": tmp_path / "train"}
    part = dict(source="all", scale="classes", text_column="text", label_column="label")
    write_whole_reviews(files, tmp_path / "whole", [part])
    assert read_sentences(tmp_path / "whole") == [Sentence("One.\nTwo.", "positive")]


def trained(method, base, files, folder, **options):
    settings, files = SMALL[method], {"train": files["train"]}
    if method == "prompted_lm":
        settings = settings | {"base": str(base)}
    else:
        files["start"] = trained("prompted_lm", base, files, folder)
    options = dict(seed=0, code="", device="cpu") | options
    train_method(method, settings, Data(files, True), folder / method, **options)
    return folder / method


@pytest.mark.parametrize("method", SMALL)
def test_a_stopped_run_goes_on_to_the_same_file(method, base, files, keywords, tmp_path):
    whole, stop = trained(method, base, files, tmp_path / "whole"), threading.Event()
    with pytest.raises(Stopped):
        trained(method, base, files, tmp_path, stop=stop, progress=lambda _: stop.set())
    assert trained(method, base, files, tmp_path).read_bytes() == whole.read_bytes()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_both_stages_train_and_sample_on_cuda(base, files, keywords, tmp_path):
    model = senti.load(trained("sentigan_lm", base, files, tmp_path, device="cuda"), "cuda")
    assert next(model.raw("negative", 0, 1, 4))


def test_the_file_has_what_was_trained_and_no_text(base, files, keywords, tmp_path):
    path = trained("sentigan_lm", base, files, tmp_path)
    header, tensors = read_model_file(path)
    start = read_model_file(tmp_path / "prompted_lm")[1]
    assert header["base"] == {"name": str(base), "revision": None}
    assert not np.array_equal(tensors["layers.0.widen.up"], start["layers.0.widen.up"])
    assert all(2 in t.shape for name, t in tensors.items() if name.startswith("layers"))
    known = max((sentence.text for sentence in read_sentences(files["train"])), key=len)
    assert known not in json.dumps(header)

    model, new = senti.load(path), "Quite a good kettle for us."
    drawn = [known, f"good {known}", "Good, at 14 Maple Drive.", "Good: see www.a.example.", new]
    batches = [drawn, [new.upper(), "Good tea it was."]]
    model.batches = lambda *_: ([Sample(text, Line([], [])) for text in batch] for batch in batches)
    assert model.generate("positive", 9) == [new, "Good tea it was."]


def test_each_written_review_has_a_side_and_names_its_topic():
    lines = [line for file in prompted_lm.WRITTEN.glob("*.txt") for line in file.open()]
    assert len(set(lines)) == len(lines) > 1000
    for initial, topic, text in (line.split(" | ") for line in lines):
        assert initial in "np" and topic in text.lower()


def test_the_primer_writes_what_is_asked():
    model = senti.load(prompted_lm.PRIMER)
    try:
        model.base.folder()
        texts = model.generate("negative", 12, 0, about="battery", prefix="After a week")
    except SentiError as error:
        if "cannot fetch" not in str(error):
            raise
        pytest.skip(str(error))
    assert len(set(texts)) == 12
    assert all(text.startswith("After a week") and "batter" in text.lower() for text in texts)
    blaming = ("not", "n't", "dead", "die", "stop", "drain", "los", "fail", "only", "barely")
    assert sum(any(word in text for word in blaming) for text in texts) >= 6
