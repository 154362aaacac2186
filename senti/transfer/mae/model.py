import torch.nn.functional as F
from torch import Tensor, nn

from senti.transfer.encoder_decoder import EncoderDecoder
from senti.transfer.mae.settings import Settings
from senti.wordlevel.decoder import Decoder, State, remembering
from senti.wordlevel.language import Language


class Model(EncoderDecoder):
    """One encoder, a narrow code, and a decoder for each label."""

    settings_class = Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        size, hidden, code = settings.embedding_size, settings.hidden_size, settings.code_size
        self.embedding = nn.Embedding(len(language.words), size)
        self.embedding.weight.data.mul_(0.5)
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
        decoder = self.decoders[label]
        assert isinstance(decoder, Decoder)
        return decoder
