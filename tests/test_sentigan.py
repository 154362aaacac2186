"""SentiGAN's equations, and the sign, alignment and class of its penalty."""

import math

import pytest
import torch
from torch import tensor
from torch.testing import assert_close

from benchmarks import baselines
from senti.methods.sentigan import MultiClass, SentiGan, literal_penalty
from senti.training.trainer import Trainer
from senti.wordlevel.adversarial import (
    Discriminator,
    Game,
    GanSettings,
    log_penalty,
    reward,
    token_penalties,
)
from senti.wordlevel.decoding import Writer
from senti.wordlevel.generator import LstmSettings
from senti.wordlevel.language import END
from senti.wordlevel.model import Examples
from tests.tiny import language

SMALL = GanSettings(discriminator_size=4, discriminator_filters=3)
G, V, MASK = tensor([[0.5, 0.25, 0.9]]), tensor([[0.2, 0.6, 1.0]]), tensor([[True, True, False]])


def uniform_generator():
    """Writes END and the words 2 to 5 with equal chances."""
    model = SentiGan(language(), LstmSettings(hidden_size=4, tied=False, dropout=0))
    for decoder in model.decoders:
        decoder.output.head_weight.data.zero_()
    return model


def constant_discriminator(probabilities):
    judge = MultiClass(6, 2, SMALL)
    judge.cnn.output.weight.data.zero_()
    judge.cnn.output.bias.data = tensor(probabilities).log()
    return judge


def test_equations_1_and_2_and_their_variants():
    assert float(literal_penalty(G.log(), V, MASK)) == pytest.approx(0.5 * 0.2 + 0.25 * 0.6)
    assert float(log_penalty(G.log(), V, MASK)) == pytest.approx(0.2 * math.log(0.25 / 0.5))
    assert float(reward(G.log(), V, MASK)) == pytest.approx(0.8 * math.log(2) + 0.4 * math.log(4))


def test_the_log_form_has_the_gradient_of_the_expected_penalty():
    logits, penalty = tensor([0.0, 1.0, -1.0], requires_grad=True), tensor([0.9, 0.1, 0.5])
    drawn = logits.softmax(0).multinomial(100_000, True)[:, None]
    loss = log_penalty(logits.log_softmax(0)[drawn], penalty[drawn], drawn >= 0)
    exact = torch.autograd.grad(logits.softmax(0) @ penalty, logits)
    assert_close(torch.autograd.grad(loss, logits), exact, atol=0.003, rtol=0)


@pytest.mark.parametrize("shortcuts", [True, False])
def test_equation_3_charges_each_token_for_what_follows_it(shortcuts):
    decoder, start = uniform_generator().start(0, 3)
    tokens = tensor([[2, 3, 5, 2], [4, END, END, END], [2, 2, 2, 2]])
    writer = Writer(decoder, 3, shortcuts=shortcuts)
    values = token_penalties(writer, tokens, start, lambda s: (s == 5).any(1).float(), 4000)
    # With n places left, a 5 comes with chance p(n) = 1/5 + 3/5 p(n - 1).
    expected = [[0.392, 0.32, 1, 1], [0.392, 0, 0, 0], [0.392, 0.32, 0.2, 0]]
    assert_close(values, tensor(expected), atol=0.025, rtol=0)


def test_each_penalty_is_as_precise_as_n_independent_roll_outs():
    decoder, start = uniform_generator().start(0, 3000)
    tokens = torch.full((3000, 4), 2)
    values = token_penalties(
        Writer(decoder, 3000), tokens, start, lambda s: (s == 5).any(1).float(), 6
    )
    chances = tensor([0.392, 0.32, 0.2, 0])
    assert_close(values.var(0), chances * (1 - chances) / 6, atol=0, rtol=0.08)


def test_roll_outs_agree_with_the_textbook_ones():
    model = SentiGan(language(12), LstmSettings(hidden_size=8, head_size=6)).eval()
    judge = MultiClass(12, 2, SMALL).eval()
    for weight in [*model.parameters(), *judge.parameters()]:
        weight.data.normal_(std=0.7)
    judge.cnn.embedding.weight.data[END] = 0
    decoder, start = model.start(1, 6)
    tokens = Writer(decoder, 6).write(start)
    ours = token_penalties(Writer(decoder, 6000), tokens, start, judge.penalty(1), 2000)
    copies = torch.arange(6).repeat(1000)
    plain = baselines.token_penalties(decoder, tokens[copies], start.take(copies), judge.cnn, 1, 2)
    assert ours[ours > 0].std() > 0.05
    assert_close(ours, plain.view(1000, 6, 4).mean(0), atol=0.025, rtol=0)


def test_equation_4_starts_each_sentence_from_its_own_noise():
    _, state = uniform_generator().start(0, 4000)
    assert_close(state.cell.std(0), torch.ones(4), atol=0.05, rtol=0)


def test_equation_5_weighs_each_class_the_same():
    judge, batch = constant_discriminator([0.5, 0.3, 0.2]), torch.full((7, 4), 2)
    loss = judge.loss([batch[:1], batch], [batch[:3], batch[:2]])
    assert loss.item() == pytest.approx(-math.log(0.5 * 0.3 * 0.2))


def test_the_penalty_is_one_less_the_probability_of_the_generators_own_class():
    judge, batch = constant_discriminator([0.5, 0.3, 0.2]), torch.full((1, 4), 2)
    assert [judge.penalty(label)(batch).item() for label in (0, 1)] == pytest.approx([0.5, 0.7])


class Taboo(Discriminator):
    """Forbids the word 2 to label 0, and the word 3 to label 1."""

    def penalty(self, label):
        return lambda tokens: (tokens == 2 + label).any(1).float()


@pytest.mark.parametrize("objective", [log_penalty, reward])
def test_each_generator_learns_to_avoid_its_own_penalty(objective):
    model, settings = uniform_generator(), GanSettings(rollouts=4, likelihood_weight=0)
    game = Game(
        model,
        Taboo(),
        objective,
        Examples(torch.full((2, 4), 4), tensor([0, 1])),
        settings,
        Trainer(),
    )
    adam = torch.optim.Adam(model.parameters(), 0.05)
    for label in [0, 1] * 30:
        game.trainer.descend(adam, game.generator_loss(label))
    for label in (0, 1):
        counts = model.sample(label, 1000).flatten().bincount(minlength=6)
        assert counts[2 + label] < counts[3 - label] / 3
