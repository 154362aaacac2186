import torch
from torch import Tensor, nn

from senti.generation.generator import Generator
from senti.generation.svae.settings import Settings
from senti.generation.variational import SentenceVAE
from senti.wordlevel.cnn import TextCNN
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.language import Language


class Model(Generator):
    settings_class = Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        k, size = len(language.labels), settings.encoder_size
        self.vae = SentenceVAE(language, settings, settings.label_size)
        self.label_vectors = nn.Embedding(k, settings.label_size)
        self.classifier = TextCNN(len(language.words), k, size, size, 0.5)  # q(y | x)

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        labels = torch.full([count], label, device=self.device)
        return self.vae.decoder, self.vae.prior_state(self.label_vectors(labels))

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        return {"kl": self.vae(tokens, self.label_vectors(torch.full_like(tokens[:, 0], label)))[1]}
