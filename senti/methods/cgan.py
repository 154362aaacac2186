"""C-GAN: one generator and one discriminator, both told the label (Mirza and Osindero 2014)."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from pydantic import PositiveInt
from torch import Tensor, nn

from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.adversarial import CnnJudge, Game, GanSettings, Penalty, log_penalty
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.generator import DecoderSettings, WordGenerator
from senti.wordlevel.language import Language


class Settings(GanSettings, DecoderSettings):
    label_size: PositiveInt = 32
    epochs: PositiveInt = 16  # of pre-training


class CGan(WordGenerator):
    """One LSTM that is fed the label at each step."""

    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        sizes = settings.hidden_size, settings.hidden_size, settings.head_size
        self.decoder = Decoder(
            language, *sizes, context_size=settings.label_size, dropout=settings.dropout, tied=True
        )
        self.label_vectors = nn.Embedding(len(language.labels), settings.label_size)

    def state(self, labels: Tensor) -> State:
        z = torch.randn(len(labels), self.settings.hidden_size, device=self.device)
        return State(torch.zeros_like(z), z, self.label_vectors(labels))

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        return self.decoder, self.state(torch.full([count], label, device=self.device))


class Conditional(CnnJudge):
    """Output i is the logit of "real" for a sentence that is said to have label i."""

    def loss(self, real: Sequence[Tensor], fake: Sequence[Tensor]) -> Tensor:
        """Fakes are half generated sentences, and half real ones under a wrong label."""
        on_real, on_fake = self.cnn(torch.cat([*real, *fake])).unflatten(0, (2, len(real), -1))
        diagonal = torch.eye(len(real), dtype=torch.bool, device=on_real.device)
        own = diagonal[:, None].expand_as(on_real)
        errors = [F.softplus(x).mean() for x in (on_fake[own], on_real[~own]) if len(x)]
        return F.softplus(-on_real[own]).mean() + sum(errors) / len(errors)

    def penalty(self, label: int) -> Penalty:
        logits = self.cnn.frozen()
        return lambda tokens: 1 - logits(tokens)[:, label].float().sigmoid()


def train(settings: Settings, data: Data, trainer: Trainer) -> CGan:
    model = CGan.untrained(settings, data, trainer)
    tokens, labels = examples = model.examples(data.train)

    def loss(rows: Tensor) -> Tensor:
        return model.decoder.sentence_nll(tokens[rows], model.state(labels[rows])).mean()

    batches = Batches(torch.zeros(len(tokens)), settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "likelihood", model, loss, batches, epochs, rate, cooldown=0.3)
    discriminator = Conditional(len(model.language.words), len(model.labels), settings)
    Game(model, discriminator, log_penalty, examples, settings, trainer).play()
    return model
