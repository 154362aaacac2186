import torch
from torch import Tensor, nn

from senti.transfer.cae.settings import Settings
from senti.transfer.encoder_decoder import EncoderDecoder
from senti.wordlevel.decoder import Decoder, State, remembering
from senti.wordlevel.dropout import Dropout
from senti.wordlevel.language import Language


class Model(EncoderDecoder):
    """An auto-encoder whose state is a label part beside a content part."""

    settings_class = Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        size, hidden = settings.embedding_size, settings.label_size + settings.content_size
        self.encoder = remembering(nn.LSTM(size, hidden, batch_first=True))
        self.decoder = Decoder(language, size, hidden, settings.head_size, embedding_std=0.5)
        remembering(self.decoder.lstm)
        self.label_parts = nn.Embedding(len(language.labels), settings.label_size)
        self.dropout = Dropout(settings.dropout)

    def embed(self, tokens: Tensor) -> Tensor:
        return self.dropout(self.decoder.embedding(tokens))

    def content(self, tokens: Tensor) -> Tensor:
        """Unpadded tokens (batch, length) to z (batch, content_size)."""
        _, (_, cell) = self.encoder(self.embed(tokens))
        return cell[0, :, self.settings.label_size :]

    def state(self, content: Tensor, labels: Tensor) -> State:
        cell = torch.cat([self.label_parts(labels), content.float()], 1)
        return State.of(cell.tanh(), cell)

    def start(self, tokens: Tensor, label: int) -> State:
        return self.state(self.content(tokens), torch.full_like(tokens[:, 0], label))

    def decoder_for(self, label: int) -> Decoder:
        return self.decoder
