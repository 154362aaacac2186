"""The adversarial loop that all GANs share (SentiGAN's Algorithm 1)."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from senti.generation.discriminator import Discriminator
from senti.generation.gan_settings import GANSettings
from senti.generation.generator import CHUNK, Generator
from senti.generation.objectives import Objective
from senti.generation.rollouts import token_penalties
from senti.training.devices import mixed_precision
from senti.training.trainer import Trainer
from senti.wordlevel.decoder import chosen
from senti.wordlevel.decoding import Writer
from senti.wordlevel.language import UNKNOWN
from senti.wordlevel.model import Examples

FAKES_FOR_PRETRAINING = 8192  # of each label, at most
CURVE_ROUNDS = 5
OPTIMISERS = {"rmsprop": torch.optim.RMSprop, "adam": torch.optim.Adam}


@dataclass
class Game:
    generator: Generator
    discriminator: Discriminator | None  # without one, every penalty is a half
    objective: Objective
    examples: Examples
    settings: GANSettings
    trainer: Trainer

    def __post_init__(self) -> None:
        tokens, labels = self.examples
        self.labels = range(len(self.generator.language.labels))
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
            values = chosen(tokens) / 2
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

    def play(self) -> Generator:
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
        return generator.eval()
