"""The sentiment-memory auto-encoder (Section 3.2)."""

import torch.nn.functional as F
from torch import Tensor, nn

from senti.transfer.encoder_decoder import EncoderDecoder
from senti.transfer.smae.detector import Detector
from senti.transfer.smae.memory import Memories
from senti.transfer.smae.settings import Settings
from senti.wordlevel.decoder import Decoder, State, remembering, with_end
from senti.wordlevel.language import END, Language
from senti.wordlevel.recurrence import read


class Model(EncoderDecoder):
    settings_class = Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        size, hidden, labels = settings.embedding_size, settings.hidden_size, len(language.labels)
        self.detector = Detector(len(language.words), labels, settings.detector_size)
        self.encoder = remembering(nn.LSTM(size, hidden, batch_first=True))
        self.decoder = Decoder(language, size, hidden, settings.head_size, embedding_std=0.5)
        remembering(self.decoder.lstm)
        self.project = nn.Linear(size, hidden, bias=False)  # W
        if settings.sentiment == "memory":
            self.memories = Memories(labels, size, settings.memory_size)
        elif settings.sentiment == "label":
            self.label_vectors = nn.Embedding(labels, size)

    def encode(self, tokens: Tensor, words: Tensor, emotional: Tensor, label: int) -> State:
        """Tokens (batch, length), their vectors and their marks â to the decoder's first state."""
        neutral = words * ~emotional[..., None]
        outputs, cell = read(self.encoder, neutral, tokens.masked_fill(emotional, END))
        if self.settings.sentiment == "none":
            return State.of(outputs[:, -1], cell)
        if self.settings.sentiment == "label":
            sentiment = self.label_vectors.weight[label]
        else:
            emotion = (words * emotional[..., None]).sum(1)  # Eq. 3
            context = neutral.sum(1)  # Eq. 6
            sentiment = self.memories(emotion, context, label)
        return State.of(outputs[:, -1], cell + self.project(sentiment))  # Eq. 9

    def loss(self, tokens: Tensor, emotional: Tensor, label: int) -> Tensor:
        """The mean -log p of restoring a sentence."""
        decoder, targets = self.decoder, with_end(tokens, self.decoder.max_tokens)
        inputs, length = F.pad(tokens, (1, 0), value=END), targets.shape[1]
        vectors = decoder.embedding(inputs)  # once, since each use has a gradient of its own
        start = self.encode(tokens, vectors[:, 1:], emotional, label)
        outputs, _ = read(decoder.lstm, vectors[:, :length], inputs[:, :length], start)
        return decoder.nll_from(outputs, targets).sum(1).mean()

    def start(self, tokens: Tensor, label: int) -> State:
        words, emotional = self.decoder.embedding(tokens), self.detector.emotional(tokens)
        return self.encode(tokens, words, emotional, label)

    def decoder_for(self, label: int) -> Decoder:
        return self.decoder
