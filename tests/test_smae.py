"""SMAE's equations, against values worked out by hand or in plain Python."""

import math

import pytest
import torch
from torch import tensor
from torch.testing import assert_close

from benchmarks.baselines import PlainSMAE
from senti.methods.smae import Detector, Memories, Settings, Smae, above_mean, recall, write
from senti.wordlevel.decoder import with_end
from tests.tiny import language

LN3 = math.log(3)
MEMORY = tensor([[LN3, 0.0], [0.0, LN3]])


def small(**values):
    return Smae(language(), Settings(embedding_size=2, hidden_size=3, memory_size=2, **values))


def test_equations_1_and_2_weigh_each_state_by_its_own_sigmoid():
    detector = Detector(words=3, labels=2, size=1)
    detector.v.weight.data = tensor([[LN3, 0.0]])
    weights, context = detector.attend(tensor([[[1.0, 4.0], [0.0, 2.0]]]))
    assert_close(weights, tensor([[0.75, 0.5]]))
    assert_close(context, tensor([[0.75, 4.0]]))


def test_emotional_words_are_those_above_their_own_sentences_mean():
    marks = above_mean(tensor([[0.9, 0.8, 0.1], [0.03, 0.01, 0.01]]))
    assert marks.tolist() == [[True, True, False], [True, False, False]]


def test_equations_4_and_5_sum_outer_products_over_the_batch():
    # The weights are (3/4, 1/4) for the first sentence and (1/10, 9/10) for the second.
    assert_close(
        write(MEMORY, tensor([[1.0, 0.0], [0.0, 2.0]])), tensor([[0.75, 0.25], [0.2, 1.8]])
    )


def test_equations_7_and_8_mix_the_columns():
    assert_close(recall(MEMORY, tensor([[1.0, 0.0]])), tensor([[0.75 * LN3, 0.25 * LN3]]))


def test_equations_3_6_and_9_split_the_words_and_add_to_the_cell():
    model, seen = small(), {}
    model.decoder.embedding.weight.data[2:5] = tensor([[1.0, 2], [10, 20], [100, 200]])
    model.memories.register_forward_hook(lambda _, given, m: seen.update(given=given, m=m))
    tokens, marks = tensor([[2, 3, 4]]), tensor([[False, True, False]])
    state = model.encode(tokens, model.decoder.embedding(tokens), marks, label=1)
    emotion, context, label = seen["given"]
    assert (emotion.tolist(), context.tolist(), label) == ([[10, 20]], [[101, 202]], 1)
    _, (hidden, cell) = model.encoder(tensor([[[1.0, 2], [0, 0], [100, 200]]]))
    assert_close(state.hidden, hidden[0])
    assert_close(state.cell, cell[0] + seen["m"] @ model.project.weight.T)


def test_a_write_carries_gradients_and_leaves_the_memory_as_it_was():
    memories, emotion = Memories(2, 2, 2), torch.ones(3, 2, requires_grad=True)
    before = memories.matrices.detach().clone()
    memories(emotion, torch.ones(3, 2), 1).sum().backward()
    assert emotion.grad.abs().sum() > 0
    assert torch.equal(memories.matrices, before)
    assert not memories.matrices.grad[0].any()


@pytest.mark.parametrize(
    ("sentiment", "told"), [("memory", True), ("label", True), ("none", False)]
)
def test_only_the_ablation_is_not_told_the_label(sentiment, told):
    model = small(sentiment=sentiment).eval()
    cells = [model.start(tensor([[2, 3, 4]]), label).cell for label in (0, 1)]
    assert torch.equal(*cells) != told


def test_the_loss_is_that_of_the_padded_textbook_model():
    model = small()
    plain = PlainSMAE(6, 2, model.settings)
    plain.embedding, plain.decoder = model.decoder.embedding, model.decoder.lstm
    plain.encoder, plain.memories, plain.project = model.encoder, model.memories, model.project
    plain.output = model.decoder.output
    tokens, marks = tensor([[2, 3], [5, 4]]), tensor([[True, False], [False, True]])
    ours = model.loss(tokens, marks, 0)
    assert_close(ours, plain(with_end(with_end(tokens, 4), 4), torch.cat([marks, marks], 1), 0))
