"""Each fast path against the plain computation, and padding against none."""

import pytest
import torch
import torch.nn.functional as F
from scipy.stats import chisquare
from torch import nn, tensor
from torch.testing import assert_close

from benchmarks.baselines import cnn_logits
from senti.training.trainer import Batches
from senti.wordlevel import decoding
from senti.wordlevel.classifier import TextCNN
from senti.wordlevel.decoder import Decoder, State, run_lstm
from senti.wordlevel.decoding import Stepper, Writer
from senti.wordlevel.language import END, UNKNOWN
from senti.wordlevel.model import Dropout
from tests.tiny import language

TOKENS = tensor([[2, 150, 7, 3], [199, 4, END, END], [9, END, END, END]])


@pytest.fixture(params=[True, False], ids=["tied", "narrow tail"])
def decoder(request):
    made = Decoder(language(200), 80, 80, head_size=70, context_size=2, tied=request.param).eval()
    made.output.bias.data.normal_(std=0.3)
    made.output.rare_bias.data.fill_(4)
    return made


def states(rows):
    return State(torch.randn(rows, 80), torch.randn(rows, 80), torch.randn(rows, 2))


def test_the_two_level_softmax_is_a_distribution_and_its_loss_agrees(decoder):
    hidden, words = torch.randn(200, 80), torch.arange(200)
    log_p = decoder.output(hidden)
    assert_close(log_p.exp().sum(1), torch.ones(200))
    assert_close(decoder.output.nll(hidden, words), F.nll_loss(log_p, words, reduction="none"))


def test_padding_and_batch_mates_change_no_likelihood(decoder):
    state = states(3)
    alone = [
        decoder.sentence_nll(row[row != END][None], state.take(tensor([i])))
        for i, row in enumerate(TOKENS)
    ]
    assert_close(decoder.sentence_nll(TOKENS, state), torch.cat(alone))


@pytest.mark.parametrize("expected_tokens", [1, 1000])
def test_the_stepper_is_the_lstm(decoder, expected_tokens):
    state = states(3)
    _, plain = decoder.read(decoder.embedding(TOKENS[:, :1]), state)
    assert_close(Stepper(decoder, expected_tokens)(TOKENS[:, 0], state), plain)


@pytest.mark.parametrize("bfloat16", [False, True])
@pytest.mark.parametrize("expected_tokens", [1, 1000])
def test_tokens_that_share_a_state_step_as_they_would_alone(decoder, expected_tokens, bfloat16):
    state, tokens = states(600), torch.randint(200, (1500,))
    parents = torch.cat([torch.arange(600), torch.randint(600, (900,))]).sort().values
    _, plain = decoder.read(decoder.embedding(tokens[:, None]), state.take(parents))
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        shared = Stepper(decoder, expected_tokens).branch(tokens, state, parents)
    assert_close(shared, plain, atol=0.05 if bfloat16 else 1e-5, rtol=0)


@pytest.mark.parametrize("length", [1, 6])
@pytest.mark.parametrize("from_zeros", [True, False])
def test_reading_each_word_once_gives_the_lstms_outputs_and_gradients(from_zeros, length):
    lstm, embedding = nn.LSTM(3, 4, batch_first=True), nn.Embedding(5, 3)
    tokens, first = torch.randint(5, (7, length)), torch.randn(2, 7, 4, requires_grad=True)
    start = None if from_zeros else State.of(*first)
    outputs, (_, cell) = lstm(embedding(tokens), None if from_zeros else tuple(first[:, None]))
    plain, fast = (outputs, cell[0]), run_lstm(lstm, embedding(tokens), tokens, start)
    assert_close(fast, plain)
    weights = [*lstm.parameters(), embedding.weight, *[first] * (not from_zeros)]
    slopes = list(map(torch.randn_like, plain))
    assert_close(*(torch.autograd.grad(result, weights, slopes) for result in (fast, plain)))


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("temperature", [1.0, 0.7])
def test_words_are_drawn_with_their_probabilities(decoder, shortcuts, temperature):
    start, writer = states(1), Writer(decoder, 1, temperature, shortcuts)
    words = writer.write(start.take(torch.zeros(10_000, dtype=torch.long)))[:, 0]
    chances = (decoder.output(writer.begin(start).hidden)[0, 2:].double() / temperature).softmax(0)
    assert words.min() > UNKNOWN
    assert chisquare(words.bincount(minlength=200)[2:], 10_000 * chances.detach()).pvalue > 0.001


def test_each_state_draws_from_its_own_tail(decoder, monkeypatch):
    monkeypatch.setattr(decoding, "CACHED_LOGITS", 1)
    hidden, node = torch.randn(100, 80), torch.randint(100, (500,))
    arguments = hidden, node, torch.ones(100, dtype=torch.bool), 1 - torch.rand(500, decoding.NOISE)
    fast, plain = (
        decoding.RandomChooser(decoder.output, short)(*arguments) for short in (True, False)
    )
    assert torch.equal(fast, plain)
    assert (fast >= 70).sum() > 100


def test_greedy_shortcuts_change_no_word(decoder):
    for weight in decoder.parameters():
        weight.data.normal_(std=0.4)
    decoder.output.rare_bias.data.fill_(6)
    start = states(200)
    fast, plain = (Writer(decoder, 200, 0, shortcuts).write(start) for shortcuts in (True, False))
    assert torch.equal(fast, plain)
    assert (fast >= 70).any()


def test_without_shortcuts_no_token_needs_the_host(decoder):
    """Tensors on the meta device have no values, so reading one raises."""
    start = State(*(part.to("meta") for part in states(5)))
    assert Writer(decoder.to("meta"), 5).write(start).shape == (5, 4)


def test_the_cnn_is_kims_whatever_the_padding():
    cnn = TextCNN(200, 3, 6, 5, 0.5).eval()
    plain = torch.cat([cnn_logits(cnn, row[row != END][None]) for row in TOKENS])
    assert_close(cnn(F.pad(TOKENS, (0, 7))), plain)
    assert_close(cnn.frozen()(TOKENS), plain)


def test_dropout_drops_its_share_everywhere_and_keeps_the_mean():
    dropped = Dropout(0.25)(torch.ones(20_001, 8))
    assert_close((dropped == 0).float().mean(0), torch.full([8], 0.25), atol=0.015, rtol=0)
    assert dropped.max() == pytest.approx(4 / 3)


def test_an_epoch_has_every_row_once_and_mixes_no_groups():
    groups = torch.randint(4, (103,))
    batches = Batches(groups, 10).epoch(seed=1, number=2)
    assert sorted(torch.cat(batches).tolist()) == list(range(103))
    assert all(len(rows) <= 10 and len(groups[rows].unique()) == 1 for rows in batches)
