"""What all GANs share: roll-outs, objectives and the loop (SentiGAN's Algorithm 1)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import torch
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.generating import CHUNK
from senti.settings import GeneratorSettings
from senti.training.devices import mixed_precision
from senti.training.trainer import Trainer
from senti.wordlevel.classifier import TextCNN
from senti.wordlevel.decoder import State, chosen
from senti.wordlevel.decoding import Writer
from senti.wordlevel.generator import WordGenerator
from senti.wordlevel.language import END, UNKNOWN
from senti.wordlevel.model import Examples

Penalty = Callable[[Tensor], Tensor]  # sentences (rows, max_tokens) to 1 − D_i (rows,)
# From log G, V and where the generator chose, all (batch, length), to its mean loss on a sentence.
Objective = Callable[[Tensor, Tensor, Tensor], Tensor]

CPU_ROWS, GPU_ROWS = 4096, 65536  # roll-outs made together
SCORED_ROWS = 256
FAKES_FOR_PRETRAINING = 8192  # of each label, at most
CURVE_ROUNDS = 5
OPTIMISERS = {"rmsprop": torch.optim.RMSprop, "adam": torch.optim.Adam}


class GanSettings(GeneratorSettings):
    batch_size: PositiveInt = 64  # real sentences of each label, and as many fakes
    generator_batch: PositiveInt = 64
    rollouts: PositiveInt = 15  # N
    rounds: PositiveInt = 25
    generator_steps: PositiveInt = 1  # in a round
    discriminator_steps: PositiveInt = 2  # in a round
    optimiser: Literal["rmsprop", "adam"] = "adam"
    generator_rate: PositiveFloat = 5e-4
    likelihood_weight: NonNegativeFloat = 0.05  # of the MLE loss, added to the generator's
    discriminator_size: PositiveInt = 64  # of its embeddings
    discriminator_filters: PositiveInt = 100  # of each width
    discriminator_rate: PositiveFloat = 1e-3
    discriminator_pretraining: NonNegativeInt = 300  # steps
    curve_samples: NonNegativeInt = 0  # kept after every fifth round, for a learning curve


def prefix_states(writer: Writer, tokens: Tensor, start: State) -> State:
    """The state after each token, read once. Rows are in the order (length, batch)."""
    state, states = writer.begin(start), []
    for column in tokens.T:
        states.append(state := writer.step(column, state))
    return State.join(states)


def scored(sentences: Tensor, penalty: Penalty) -> Tensor:
    """On a CPU, repeats are scored once, and few rows at a time so that they stay in the cache."""
    if not sentences.is_cpu:
        return penalty(sentences)
    first_of: dict[bytes, int] = {}
    twins = [first_of.setdefault(row.tobytes(), i) for i, row in enumerate(sentences.numpy())]
    distinct, which = torch.tensor(twins).unique(return_inverse=True)
    return torch.cat([penalty(part) for part in sentences[distinct].split(SCORED_ROWS)])[which]


@torch.no_grad()
def token_penalties(
    writer: Writer, tokens: Tensor, start: State, penalty: Penalty, rollouts: int
) -> Tensor:
    """SentiGAN's Eq. 3: V (batch, max_tokens) for `tokens` drawn from `start`, zero past an end.

    V[b, t] is the mean penalty of `rollouts` completions of tokens 0..t. Where token t ends the
    sentence there is nothing to complete, and it is the sentence's own penalty.

    A roll-out that draws the sentence's own next token has become a roll-out of the next prefix, so
    it takes the penalty of one of those. The completions behind each V stay independent.
    """
    batch, length = tokens.shape
    values = penalty(tokens)[:, None, None].repeat(1, length, rollouts)
    follows = torch.zeros_like(values, dtype=torch.bool)
    states = prefix_states(writer, tokens, start)
    columns = torch.arange(length, device=tokens.device)
    places, sentences = (tokens[:, :-1] != END).T.nonzero().unbind(1)  # prefixes that go on
    prefixes = tokens[sentences].masked_fill(columns > places[:, None], END)

    size = max((CPU_ROWS if tokens.is_cpu else GPU_ROWS) // rollouts, 1)
    for first in range(0, len(places), size):
        part = slice(first, first + size)
        place, sentence = places[part], sentences[part]
        state_rows = place * batch + sentence
        node = torch.arange(len(place), device=tokens.device).repeat_interleave(rollouts)
        given, known = place[node] + 1, tokens[sentence, place + 1][node]
        state = states.take(state_rows)
        completed = writer.complete(prefixes[part][node], given, state, node, known)
        drawn = completed.gather(1, given[:, None])[:, 0]
        follows[sentence, place] = (drawn == known).view(-1, rollouts)
        values[sentence, place] = scored(completed, penalty).view(-1, rollouts)
    for t in reversed(range(length - 1)):
        values[:, t] = torch.where(follows[:, t], values[:, t + 1], values[:, t])
    return values.mean(2).where(chosen(tokens), 0)


def log_penalty(log_g: Tensor, penalty: Tensor, mask: Tensor) -> Tensor:
    """Σ log G · (V − mean V), whose gradient is that of the expected penalty."""
    centred = penalty - penalty.where(mask, 0).sum() / mask.sum()
    return (log_g * centred).where(mask, 0).sum(1).mean()


def reward(log_g: Tensor, penalty: Tensor, mask: Tensor) -> Tensor:
    """SeqGAN's: maximise Σ log G · D, where D = 1 − V."""
    return -(log_g * (1 - penalty)).where(mask, 0).sum(1).mean()


class Discriminator(nn.Module):
    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """`real` and `fake` hold a batch of sentences (batch, max_tokens) for each label."""
        raise NotImplementedError

    def penalty(self, label: int) -> Penalty:
        """How little a sentence is like a real one of `label`, by the present weights."""
        raise NotImplementedError


class CnnJudge(Discriminator):
    """A discriminator that reads sentences with Kim's CNN."""

    def __init__(self, words: int, outputs: int, settings: GanSettings) -> None:
        super().__init__()
        sizes = settings.discriminator_size, settings.discriminator_filters
        self.cnn = TextCNN(words, outputs, *sizes, dropout=0.5)


class OnePerLabel(Discriminator):
    """Separate games, in which no discriminator sees another label's sentences."""

    def __init__(self, labels: int, make: Callable[[int], Discriminator]) -> None:
        super().__init__()
        self.judges = [make(label) for label in range(labels)]
        self.registered = nn.ModuleList(self.judges)

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        games = zip(self.judges, real, fake, strict=True)
        return torch.stack([judge.loss([r], [f]) for judge, r, f in games]).sum()

    def penalty(self, label: int) -> Penalty:
        return self.judges[label].penalty(0)


@dataclass
class Game:
    generator: WordGenerator
    discriminator: Discriminator | None  # without one, every penalty is a half
    objective: Objective
    examples: Examples
    settings: GanSettings
    trainer: Trainer

    def __post_init__(self) -> None:
        tokens, labels = self.examples
        self.labels = range(len(self.generator.labels))
        self.real = [tokens[labels == label] for label in self.labels]

    def batch(self, sentences: Tensor) -> Tensor:
        return sentences[torch.randint(len(sentences), (self.settings.batch_size,))]

    def real_batch(self, label: int) -> Tensor:
        """Generators never write the unknown word, so it would give real sentences away."""
        tokens, words = self.batch(self.real[label]), len(self.generator.language.words)
        return torch.where(tokens == UNKNOWN, torch.randint_like(tokens, words // 2, words), tokens)

    def fakes(self, count: int) -> list[Tensor]:
        sizes = [min(CHUNK, count - first) for first in range(0, count, CHUNK)]
        with mixed_precision(self.trainer.device):
            return [torch.cat([self.generator.sample(i, n) for n in sizes]) for i in self.labels]

    def generator_loss(self, label: int) -> Tensor:
        """One draw of noise serves a sample, its roll-outs and its gradient."""
        settings = self.settings
        decoder, start = self.generator.start(label, settings.generator_batch)
        with torch.no_grad(), mixed_precision(self.trainer.device):
            writer = Writer(decoder, settings.generator_batch * settings.rollouts)
            tokens = writer.write(start)
            values = torch.where(chosen(tokens), 0.5, 0.0)
            if self.discriminator:
                penalty = self.discriminator.penalty(label)
                values = token_penalties(writer, tokens, start, penalty, settings.rollouts)
        self.trainer.record(penalty=values.sum() / chosen(tokens).sum())

        with mixed_precision(self.trainer.device):
            decoder.dropout.eval()  # log G must be that of the policy that drew the sample
            log_g = -decoder.nll(tokens, start, banned=UNKNOWN)
            loss = self.objective(log_g, values, chosen(tokens))
            decoder.dropout.train()
            if settings.likelihood_weight:
                _, start = self.generator.start(label, settings.batch_size)
                nll = decoder.sentence_nll(self.batch(self.real[label]), start).mean()
                loss = loss + settings.likelihood_weight * nll
        return loss

    def teach_discriminator(self, optimiser: torch.optim.Optimizer, fake: list[Tensor]) -> None:
        assert self.discriminator
        with mixed_precision(self.trainer.device):
            loss = self.discriminator.loss([self.real_batch(label) for label in self.labels], fake)
        self.trainer.descend(optimiser, loss, "discriminator_loss")

    def pretrain_discriminator(self) -> dict[str, Any]:
        """Returns what later phases must save with the generator."""
        if not self.discriminator:
            return {}
        settings, steps = self.settings, self.settings.discriminator_pretraining
        self.discriminator.to(self.trainer.device)
        adam = torch.optim.Adam(
            self.discriminator.parameters(), settings.discriminator_rate, fused=True
        )
        parts = {"discriminator": self.discriminator, "adam": adam}
        pool = self.fakes(min(max(steps, 1) * settings.batch_size, FAKES_FOR_PRETRAINING))
        for _ in self.trainer.steps("discriminator", steps, **parts):
            self.teach_discriminator(adam, [self.batch(fake) for fake in pool])
        return parts

    def play(self) -> None:
        settings, trainer, generator = self.settings, self.trainer, self.generator
        parts = self.pretrain_discriminator()
        optimiser = OPTIMISERS[settings.optimiser](generator.parameters(), settings.generator_rate)
        generator.train()
        for done in trainer.steps(
            "adversarial", settings.rounds, generator=generator, optimiser=optimiser, **parts
        ):
            for _ in range(settings.generator_steps):
                for label in self.labels:
                    trainer.descend(optimiser, self.generator_loss(label), "generator_loss")
            if self.discriminator:
                pool = self.fakes(settings.discriminator_steps * settings.batch_size)
                batches = [tokens.split(settings.batch_size) for tokens in pool]
                for fake in zip(*batches, strict=True):
                    self.teach_discriminator(parts["adam"], list(fake))
            if (done + 1) % CURVE_ROUNDS == 0:
                generator.keep_samples(trainer.samples, settings.curve_samples)
        generator.eval()
