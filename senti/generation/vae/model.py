import torch
from torch import Tensor, nn

from senti.generation.generator import Generator
from senti.generation.vae.settings import Settings
from senti.generation.variational import SentenceVAE
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.language import Language


class Model(Generator):
    settings_class = Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        self.vaes = nn.ModuleList(SentenceVAE(language, settings) for _ in language.labels)

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        vae = self.vaes[label]
        assert isinstance(vae, SentenceVAE)
        return vae.decoder, vae.prior_state(torch.empty(count, 0, device=self.device))

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        return {"kl": self.vaes[label](tokens, tokens[:, :0].float())[1]}
