"""The sentiment-memory auto-encoder (Section 3.2)."""

from torch import Tensor, nn

from senti.corpus.language import Language
from senti.nn.decoder import Decoder, State, remembering
from senti.transfer.encoder_decoder import EncoderDecoder
from senti.transfer.smae.detector import Detector
from senti.transfer.smae.memory import Memories
from senti.transfer.smae.settings import Settings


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

    def encode(self, tokens: Tensor, emotional: Tensor, label: int) -> State:
        """Tokens and their marks â, both (batch, length), to the decoder's first state."""
        words = self.decoder.embedding(tokens)
        neutral = words * ~emotional[..., None]
        _, (hidden, cell) = self.encoder(neutral)
        if self.settings.sentiment == "none":
            return State.of(hidden[0], cell[0])
        if self.settings.sentiment == "label":
            sentiment = self.label_vectors.weight[label]
        else:
            emotion = (words * emotional[..., None]).sum(1)  # Eq. 3
            context = neutral.sum(1)  # Eq. 6
            sentiment = self.memories(emotion, context, label)
        return State.of(hidden[0], cell[0] + self.project(sentiment))  # Eq. 9

    def start(self, tokens: Tensor, label: int) -> State:
        return self.encode(tokens, self.detector.emotional(tokens), label)

    def decoder_for(self, label: int) -> Decoder:
        return self.decoder
