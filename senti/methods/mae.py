"""MAE: the multi-decoder model of Fu et al. 2017, Style Transfer in Text.

Each sentence is restored by its label's decoder, from a code that hides the label.
"""

from typing import cast

import torch
import torch.nn.functional as F
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.settings import RewriterSettings
from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.decoder import Decoder, State, remembering
from senti.wordlevel.language import Language
from senti.wordlevel.model import embedding
from senti.wordlevel.rewriter import EncoderDecoder, validation_score

COOLDOWN = 0.3  # the last share of training, in which the rate falls to zero


class Settings(RewriterSettings):
    min_count: PositiveInt = 4
    embedding_size: PositiveInt = 128
    hidden_size: PositiveInt = 192
    head_size: int = Field(512, ge=3)
    code_size: PositiveInt = 80  # wider keeps more content and flips fewer sentences
    adversary_weight: NonNegativeFloat = 1.0
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 3e-3
    epochs: PositiveInt = 2


class Mae(EncoderDecoder):
    """One encoder, a narrow code, and a decoder for each label."""

    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        size, hidden, code = settings.embedding_size, settings.hidden_size, settings.code_size
        self.embedding = embedding(len(language.words), size, std=0.5)
        self.encoder = remembering(nn.LSTM(size, hidden, batch_first=True))
        self.to_code = nn.Linear(hidden, code)
        self.from_code = nn.Linear(code, 2 * hidden)
        self.decoders = nn.ModuleList(
            Decoder(
                language, size, hidden, settings.head_size, context_size=code, embedding_std=0.5
            )
            for _ in language.labels
        )
        self.adversary = nn.Sequential(
            nn.Linear(code, hidden), nn.ReLU(), nn.Linear(hidden, len(language.labels))
        )

    def code(self, tokens: Tensor) -> Tensor:
        """Unpadded tokens (batch, length) to their content (batch, code_size)."""
        _, (_, cell) = self.encoder(self.embedding(tokens))
        return F.layer_norm(self.to_code(cell[0]), [self.settings.code_size])  # a tanh saturates

    def state(self, code: Tensor) -> State:
        hidden, cell = self.from_code(code).chunk(2, 1)
        return State(hidden, cell, code)

    def start(self, tokens: Tensor, label: int) -> State:
        return self.state(self.code(tokens))

    def decoder_for(self, label: int) -> Decoder:
        return cast(Decoder, self.decoders[label])


def adversarial_losses(adversary: nn.Module, code: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """The adversary's error, which trains only it, and its entropy, which trains only the code."""
    error = F.cross_entropy(adversary(code.detach()).float(), labels)
    frozen = {name: weight.detach() for name, weight in adversary.named_parameters()}
    log_p = torch.func.functional_call(adversary, frozen, code).float().log_softmax(1)
    return error, -(log_p.exp() * log_p).sum(1).mean()


def train(settings: Settings, data: Data, trainer: Trainer) -> Mae:
    model = Mae.untrained(settings, data, trainer)
    examples = model.examples(data.train)

    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        code = model.code(tokens)
        error, entropy = adversarial_losses(model.adversary, code, labels)
        trainer.record(adversary_loss=error.detach())
        nll = model.decoder_for(int(labels[0])).sentence_nll(tokens, model.state(code)).mean()
        return nll + error - settings.adversary_weight * entropy

    validate = validation_score(model, data, trainer)
    batches = Batches(examples.lengths_and_labels(), settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "auto-encoder", model, loss, batches, epochs, rate, COOLDOWN, validate)
    return model
