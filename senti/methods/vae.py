"""VAE: a variational auto-encoder for each label (Kingma and Welling 2014)."""

from typing import cast

import torch
from torch import Tensor, nn

from senti.training.trainer import Data, Trainer
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.generator import (
    PerLabelSettings,
    SentenceVAE,
    VariationalSettings,
    WordGenerator,
    fit_per_label,
)
from senti.wordlevel.language import Language


class Settings(VariationalSettings, PerLabelSettings):
    """Those of a sentence VAE, on the RNNLM's schedule."""


class Vae(WordGenerator):
    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        self.vaes = nn.ModuleList(SentenceVAE(language, settings) for _ in language.labels)

    def no_condition(self, rows: int) -> Tensor:
        return torch.empty(rows, 0, device=self.device)

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        vae = cast(SentenceVAE, self.vaes[label])
        return vae.decoder, vae.prior_state(self.no_condition(count))

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        return {"kl": self.vaes[label](tokens, self.no_condition(len(tokens)))[1]}


def train(settings: Settings, data: Data, trainer: Trainer) -> Vae:
    model = Vae.untrained(settings, data, trainer)

    def loss(label: int, tokens: Tensor) -> Tensor:
        bound, kl = model.vaes[label](tokens, model.no_condition(len(tokens)))
        trainer.record(kl=kl.mean())
        return bound.mean()

    fit_per_label(model.vaes, loss, model.examples(data.train), settings, trainer)
    return model.eval()
