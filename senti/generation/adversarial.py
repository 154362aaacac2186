"""The adversarial loop that all GANs share (SentiGAN's Algorithm 1)."""

from dataclasses import dataclass

import torch
from torch import Tensor

from senti.corpus.language import UNKNOWN
from senti.generation.discriminator import Discriminator
from senti.generation.gan_settings import GANSettings
from senti.generation.generator import Generator
from senti.generation.objectives import Objective
from senti.generation.rollouts import token_penalties
from senti.nn.decoder import chosen
from senti.nn.decoding import Writer
from senti.nn.devices import mixed_precision
from senti.nn.model import Examples
from senti.nn.trainer import Trainer

FAKES_FOR_PRETRAINING = 8192  # of each label, at most
OPTIMISERS = {"rmsprop": torch.optim.RMSprop, "adam": torch.optim.Adam}


@dataclass
class Game:
    generator: Generator
    discriminator: Discriminator
    objective: Objective
    examples: Examples
    settings: GANSettings
    trainer: Trainer

    def __post_init__(self) -> None:
        tokens, labels = self.examples
        self.labels = range(len(self.generator.language.labels))
        self.real = [tokens[labels == label] for label in self.labels]
        self.discriminator.to(self.trainer.device)

    def batch(self, sentences: Tensor) -> Tensor:
        return sentences[torch.randint(len(sentences), (self.settings.batch_size,))]

    def fakes(self, count: int) -> list[Tensor]:
        with mixed_precision(self.trainer.device):
            return [self.generator.sample(label, count) for label in self.labels]

    def generator_loss(self, label: int) -> Tensor:
        """One draw of noise serves a sample, its roll-outs and its gradient."""
        settings = self.settings
        decoder, start = self.generator.start(label, settings.batch_size)
        with torch.no_grad(), mixed_precision(self.trainer.device):
            writer = Writer(decoder, settings.batch_size * settings.rollouts)
            tokens = writer.write(start)
            penalty = self.discriminator.penalty(label)
            values = token_penalties(writer, tokens, start, penalty, settings.rollouts)
        self.trainer.record(penalty=values.sum() / chosen(tokens).sum())

        with mixed_precision(self.trainer.device):
            decoder.dropout.eval()  # log G must be that of the policy that drew the sample
            log_g = -decoder.nll(tokens, start, banned=UNKNOWN)
            loss = self.objective(log_g, values, chosen(tokens))
            decoder.dropout.train()
            if settings.likelihood_weight:
                nll = decoder.sentence_nll(self.batch(self.real[label]), start).mean()
                loss = loss + settings.likelihood_weight * nll
        return loss

    def teach_discriminator(self, optimiser: torch.optim.Optimizer, fake: list[Tensor]) -> None:
        with mixed_precision(self.trainer.device):
            loss = self.discriminator.loss([self.batch(real) for real in self.real], fake)
        self.trainer.descend(optimiser, loss, "discriminator_loss")

    def play(self) -> Generator:
        settings, trainer = self.settings, self.trainer
        d_optimiser = torch.optim.Adam(self.discriminator.parameters(), settings.discriminator_rate)
        g_optimiser = OPTIMISERS[settings.optimiser](self.generator.parameters(), settings.generator_rate)
        parts = {"discriminator": self.discriminator, "d_optimiser": d_optimiser}

        steps = settings.discriminator_pretraining
        pool = self.fakes(min(max(steps, 1) * settings.batch_size, FAKES_FOR_PRETRAINING))
        for _ in trainer.steps("discriminator", steps, **parts):
            self.teach_discriminator(d_optimiser, [self.batch(fake) for fake in pool])

        self.generator.train()
        for _ in trainer.steps(
            "adversarial", settings.rounds, generator=self.generator, g_optimiser=g_optimiser, **parts
        ):
            for _ in range(settings.generator_steps):
                for label in self.labels:
                    trainer.descend(g_optimiser, self.generator_loss(label), "generator_loss")
            pool = self.fakes(settings.discriminator_steps * settings.batch_size)
            for fake in zip(*(sentences.split(settings.batch_size) for sentences in pool), strict=True):
                self.teach_discriminator(d_optimiser, list(fake))
        return self.generator.eval()
