"""SMAE: Zhang et al. 2018, Learning Sentiment Memories for Sentiment Modification.

A detector marks the emotional words. The auto-encoder learns to restore them from the rest of the
sentence and from its label's memory, so that another label's memory gives other words.
"""

from collections.abc import Callable
from typing import Literal

import torch
import torch.nn.functional as F
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.settings import RewriterSettings
from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.decoder import Decoder, State, remembering, run_lstm, with_end
from senti.wordlevel.language import END, Language
from senti.wordlevel.model import Examples, embedding
from senti.wordlevel.rewriter import EncoderDecoder, validation_score

MOMENTUM = 0.01  # of the running mean of writes
COOLDOWN = 0.3  # the last share of training, in which the rate falls to zero


class Settings(RewriterSettings):
    sentiment: Literal["memory", "label", "none"] = "memory"  # what tells the decoder the label
    min_count: PositiveInt = 4
    embedding_size: PositiveInt = 128
    hidden_size: PositiveInt = 300
    head_size: int = Field(512, ge=3)
    memory_size: PositiveInt = 60  # γ
    detector_size: PositiveInt = 64
    detector_epochs: PositiveInt = 1
    detector_sparsity: NonNegativeFloat = 0.07  # the weight of mean attention in its loss
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 2e-3
    epochs: PositiveInt = 2


def above_mean(weights: Tensor) -> Tensor:
    """â: the words (batch, length) whose weight is over their sentence's mean."""
    return weights > weights.mean(1, keepdim=True)


class Detector(nn.Module):
    """Section 3.1: a classifier whose attention marks emotional words, in unpadded batches."""

    def __init__(self, words: int, labels: int, size: int) -> None:
        super().__init__()
        self.embedding = embedding(words, size, std=0.1)
        self.lstm = nn.LSTM(size, size, batch_first=True, bidirectional=True)
        self.v = nn.Linear(2 * size, 1, bias=False)
        self.output = nn.Linear(2 * size, labels)

    def attend(self, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """States (batch, length, size) to weights a (batch, length) and context c (batch, size)."""
        weights = self.v(hidden).float().sigmoid()  # Eq. 2
        return weights[..., 0], (weights * hidden).sum(1)  # Eq. 1

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens (batch, length) to weights a (batch, length) and logits (batch, labels)."""
        weights, context = self.attend(self.lstm(self.embedding(tokens))[0])
        return weights, self.output(context).float()

    @torch.no_grad()
    def emotional(self, tokens: Tensor) -> Tensor:
        return above_mean(self(tokens)[0])


def write(memory: Tensor, emotion: Tensor) -> Tensor:
    """What a batch's emotion vectors s (batch, e) add to a memory M (e, γ)."""
    weights = (emotion @ memory).softmax(1)  # Eq. 4
    return emotion.T @ weights  # Eq. 5: s ⊗ w, summed over the batch


def recall(memory: Tensor, context: Tensor) -> Tensor:
    """The sentiment m (batch, e) that a memory holds for each context vector (batch, e)."""
    weights = (context @ memory).softmax(1)  # Eq. 7
    return weights @ memory.T  # Eq. 8


class Memories(nn.Module):
    """Section 3.2: one memory for each label.

    A batch's write lasts for its own forward pass, since a lasting sum would grow without bound.
    A rewrite must not depend on its batch-mates, so it reads the running mean of past writes.
    """

    usual_write: Tensor

    def __init__(self, labels: int, embedding_size: int, columns: int) -> None:
        super().__init__()
        self.matrices = nn.Parameter(0.1 * torch.randn(labels, embedding_size, columns))
        self.register_buffer("usual_write", torch.zeros_like(self.matrices))

    def forward(self, emotion: Tensor, context: Tensor, label: int) -> Tensor:
        memory = self.matrices[label]
        if not self.training:
            return recall(memory + self.usual_write[label], context)
        written = write(memory, emotion)
        self.usual_write[label].lerp_(written.detach().float(), MOMENTUM)
        return recall(memory + written, context)


class Smae(EncoderDecoder):
    settings: Settings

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
        neutral = words.where(~emotional[..., None], 0)
        outputs, cell = run_lstm(self.encoder, neutral, tokens.masked_fill(emotional, END))
        if self.settings.sentiment == "none":
            return State.of(outputs[:, -1], cell)
        if self.settings.sentiment == "label":
            sentiment = self.label_vectors.weight[label]
        else:
            emotion = words.where(emotional[..., None], 0).sum(1)  # Eq. 3
            context = neutral.sum(1)  # Eq. 6
            sentiment = self.memories(emotion, context, label)
        return State.of(outputs[:, -1], cell + self.project(sentiment))  # Eq. 9

    def loss(self, tokens: Tensor, emotional: Tensor, label: int) -> Tensor:
        """The mean -log p of restoring a sentence."""
        decoder, targets = self.decoder, with_end(tokens, self.decoder.max_tokens)
        inputs, length = F.pad(tokens, (1, 0), value=END), targets.shape[1]
        vectors = decoder.embedding(inputs)  # once, since each use has a gradient of its own
        start = self.encode(tokens, vectors[:, 1:], emotional, label)
        outputs, _ = run_lstm(decoder.lstm, vectors[:, :length], inputs[:, :length], start)
        return decoder.nll_from(outputs, targets).sum(1).mean()

    def start(self, tokens: Tensor, label: int) -> State:
        words, emotional = self.decoder.embedding(tokens), self.detector.emotional(tokens)
        return self.encode(tokens, words, emotional, label)


def fit_detector(model: Smae, examples: Examples, trainer: Trainer) -> None:
    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        weights, logits = model.detector(tokens)
        return F.cross_entropy(logits, labels) + settings.detector_sparsity * weights.mean()

    settings = model.settings
    batches = Batches(examples.lengths, settings.batch_size)
    epochs, rate = settings.detector_epochs, settings.learning_rate
    fit(trainer, "detector", model.detector, loss, batches, epochs, rate)


def mark_emotional(detector: Detector, examples: Examples) -> Tensor:
    """â for the whole corpus (sentences, max_tokens), worked out once."""
    marks = torch.zeros_like(examples.tokens, dtype=torch.bool)
    for rows in Batches(examples.lengths, 1024).epoch(0, 0):
        tokens = examples.take(rows).tokens
        marks[rows, : tokens.shape[1]] = detector.emotional(tokens)
    return marks


def fit_autoencoder(
    model: Smae,
    examples: Examples,
    marks: Tensor,
    trainer: Trainer,
    validate: Callable[[], float] | None = None,
) -> None:
    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        return model.loss(tokens, marks[rows, : tokens.shape[1]], int(labels[0]))

    settings = model.settings
    # One length needs no padding, and one label writes to one memory.
    batches = Batches(examples.lengths_and_labels(), settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "auto-encoder", model, loss, batches, epochs, rate, COOLDOWN, validate)


def train(settings: Settings, data: Data, trainer: Trainer) -> Smae:
    model = Smae.untrained(settings, data, trainer)
    examples = model.examples(data.train)
    fit_detector(model, examples, trainer)
    validate = validation_score(model, data, trainer)
    fit_autoencoder(model, examples, mark_emotional(model.detector, examples), trainer, validate)
    return model
