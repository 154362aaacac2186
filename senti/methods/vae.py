"""VAE: a variational auto-encoder for each label (Kingma and Welling 2014)."""

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from senti.training.trainer import Data, Trainer
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.generator import SentenceVAE, WordGenerator, fit_per_label
from senti.wordlevel.generator_settings import VariationalSettings
from senti.wordlevel.language import Language


class Settings(VariationalSettings):
    shared_epochs: NonNegativeInt = 8  # on all labels, before each gets its own copy
    epochs: PositiveInt = 9


class Vae(WordGenerator):
    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        self.vaes = nn.ModuleList(SentenceVAE(language, settings) for _ in language.labels)

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        vae = self.vaes[label]
        assert isinstance(vae, SentenceVAE)
        return vae.decoder, vae.prior_state(torch.empty(count, 0, device=self.device))

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        return {"kl": self.vaes[label](tokens, tokens[:, :0].float())[1]}


def train(settings: Settings, data: Data, trainer: Trainer) -> Vae:
    model = Vae.untrained(settings, data, trainer)

    def loss(label: int, tokens: Tensor) -> Tensor:
        bound, kl = model.vaes[label](tokens, tokens[:, :0].float())
        trainer.record(kl=kl.mean())
        return bound.mean()

    fit_per_label(model.vaes, loss, model.examples(data.train), settings, trainer)
    return model.eval()
