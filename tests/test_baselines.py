"""The losses that set the baselines apart."""

import math

import pytest
import torch
from torch import nn, tensor

from senti.methods.cae import free_run
from senti.methods.cgan import Conditional, Settings
from senti.methods.mae import adversarial_losses
from senti.methods.rankgan import rank
from senti.methods.svae import unlabelled_bound
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.generator import gaussian_kl
from tests.tiny import language


def test_the_kl_term():
    assert gaussian_kl(tensor(1.0), tensor(4.0).log()) == pytest.approx(2 - math.log(2))


def test_m2_averages_the_bound_over_labels_and_rewards_entropy():
    bound = unlabelled_bound(tensor([[10.0, 20.0]]), tensor([[0.0, 0.0]]))
    assert bound.item() == pytest.approx(15 - math.log(2))


def test_a_rank_is_a_softmax_of_cosines():
    share = rank(
        tensor([[2.0, 0]]), tensor([[0.0, 3], [-1, 0]]), tensor([[5.0, 0]]), gamma=math.log(2)
    )
    assert share.item() == pytest.approx(2 / (2 + 1 + 0.5))


def test_cgan_takes_wrongly_labelled_real_sentences_for_fakes():
    judge = Conditional(6, 2, Settings())
    judge.cnn.forward = lambda _: tensor([[0.9, 0.2], [0.2, 0.9], [0.4, 0.5], [0.5, 0.4]]).logit()
    loss = judge.loss([torch.zeros(1, 1)] * 2, [torch.zeros(1, 1)] * 2)
    assert loss.item() == pytest.approx(-math.log(0.9) - (math.log(0.6) + math.log(0.8)) / 2)


def test_each_of_maes_adversarial_losses_trains_one_side():
    adversary, code = nn.Linear(3, 2), torch.randn(4, 3, requires_grad=True)
    error, entropy = adversarial_losses(adversary, code, tensor([0, 1, 0, 1]))
    reaches = [
        [
            g is not None
            for g in torch.autograd.grad(loss, [adversary.weight, code], allow_unused=True)
        ]
        for loss in (error, entropy)
    ]
    assert reaches == [[True, False], [False, True]]


def test_caes_gradient_passes_through_the_words_that_it_draws():
    decoder = Decoder(language(9), 4, 4, head_size=5)
    free_run(decoder, State.of(*torch.randn(2, 3, 4)), 3, 1.0).sum().backward()
    assert decoder.output.head_weight.grad.abs().sum() > 0
