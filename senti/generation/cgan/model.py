import torch
from torch import Tensor, nn

from senti.generation.cgan.settings import Settings
from senti.generation.generator import Generator
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.language import Language


class Model(Generator):
    """One LSTM that is fed the label at each step."""

    settings_class = Settings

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
