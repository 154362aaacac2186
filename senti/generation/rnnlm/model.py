import torch
from torch import nn

from senti.generation.generator import Generator
from senti.generation.rnnlm.settings import Settings
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.language import Language


class Model(Generator):
    """One LSTM for each label: the generators G_i of SentiGAN's Eq. 4."""

    settings_class = Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        sizes = settings.hidden_size, settings.hidden_size, settings.head_size
        self.decoders = nn.ModuleList(
            Decoder(language, *sizes, dropout=settings.dropout, tied=settings.tied)
            for _ in language.labels
        )

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        z = torch.randn(count, self.settings.hidden_size, device=self.device)
        decoder = self.decoders[label]
        assert isinstance(decoder, Decoder)
        return decoder, State.of(torch.zeros_like(z), z)
