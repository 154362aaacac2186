"""Textbook implementations. Given the same weights, they compute what the fast paths do."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils import gen_batches
from torch import Tensor, nn

from senti.methods.smae import Memories, Settings
from senti.training.devices import CPU, mixed_precision
from senti.wordlevel.classifier import WIDTHS, TextCNN
from senti.wordlevel.decoder import Decoder, State, TwoLevelSoftmax, chosen, shifted
from senti.wordlevel.language import END, UNKNOWN
from senti.wordlevel.model import Examples


def cnn_logits(cnn: TextCNN, tokens: Tensor) -> Tensor:
    vectors, pooled = cnn.embedding(tokens).transpose(1, 2), []
    for width, layer in zip(WIDTHS, cnn.convolutions.layers, strict=True):
        weight, bias = layer.parameters()
        kernel = weight.unflatten(1, (width, -1)).transpose(1, 2)
        pooled.append(F.conv1d(vectors, kernel, bias, padding=width).relu().amax(2))
    return cnn.output(torch.cat(pooled, 1))


def roll_out(decoder: Decoder, prefixes: Tensor, start: State) -> Tensor:
    """Read a batch of prefixes from their first word, and draw the rest of each sentence."""
    tokens = prefixes
    _, state = decoder.read(decoder.embedding(F.pad(tokens, (1, 0), value=END)), start)
    while tokens.shape[1] < decoder.max_tokens:
        ended = (tokens == END).any(1)
        if ended.all():
            break
        probabilities = decoder.output(state.hidden).exp()
        probabilities[:, UNKNOWN] = 0
        probabilities[:, END] *= tokens.shape[1] >= decoder.min_tokens
        words = probabilities.multinomial(1).masked_fill(ended[:, None], END)
        tokens = torch.cat([tokens, words], 1)
        _, state = decoder.read(decoder.embedding(words), state)
    return F.pad(tokens, (0, decoder.max_tokens - tokens.shape[1]), value=END)


@torch.no_grad()
def token_penalties(
    decoder: Decoder, tokens: Tensor, start: State, cnn: TextCNN, label: int, rollouts: int
) -> Tensor:
    """SentiGAN's Eq. 3 as SeqGAN's code arranges it: one roll-out of the batch at a time."""
    values = torch.zeros(tokens.shape)
    for given in range(1, tokens.shape[1] + 1):
        count = rollouts if given < tokens.shape[1] else 1
        for _ in range(count):
            completed = roll_out(decoder, tokens[:, :given], start)
            values[:, given - 1] += (1 - cnn_logits(cnn, completed).softmax(1)[:, label]) / count
    return values * chosen(tokens)


class PlainSMAE(nn.Module):
    """The auto-encoder on padded batches, with the same two-level softmax."""

    def __init__(self, words: int, labels: int, settings: Settings) -> None:
        super().__init__()
        size, hidden = settings.embedding_size, settings.hidden_size
        self.embedding = nn.Embedding(words, size)
        self.encoder = nn.LSTM(size, hidden, batch_first=True)
        self.decoder = nn.LSTM(size, hidden, batch_first=True)
        self.memories = Memories(labels, size, settings.memory_size)
        self.project = nn.Linear(size, hidden, bias=False)
        self.output = TwoLevelSoftmax(words, hidden, settings.head_size)

    def forward(self, tokens: Tensor, emotional: Tensor, label: int) -> Tensor:
        real = tokens != END
        words = self.embedding(tokens) * real[..., None]
        neutral = words * ~emotional[..., None]
        packed = nn.utils.rnn.pack_padded_sequence(neutral, real.sum(1), True, enforce_sorted=False)
        _, (hidden, cell) = self.encoder(packed)
        sentiment = self.memories((words * emotional[..., None]).sum(1), neutral.sum(1), label)
        outputs, _ = self.decoder(
            self.embedding(shifted(tokens)), (hidden, cell + self.project(sentiment))
        )
        written = chosen(tokens)
        return self.output.nll(outputs[written], tokens[written]).sum() / len(tokens)


def smae_epoch(model: PlainSMAE, examples: Examples, marks: Tensor, settings: Settings) -> None:
    adam = torch.optim.Adam(model.parameters(), settings.learning_rate)
    for label in examples.labels.unique().tolist():
        own = (examples.labels == label).nonzero()[:, 0]
        for rows in own[torch.randperm(len(own))].split(settings.batch_size):
            adam.zero_grad()
            with mixed_precision(CPU):
                loss = model(examples.tokens[rows], marks[rows], label)
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 5.0)
            adam.step()


def novelty(samples: Sequence[Sequence[str]], training: Sequence[Sequence[str]]) -> float:
    """From scikit-learn's sparse sets of words. Its `DistanceMetric` is slower than this."""
    words = CountVectorizer(analyzer=list, binary=True, dtype=np.float32)
    sets = words.fit_transform([*samples, *training])
    own, others = sets[: len(samples)], sets[len(samples) :]
    blocks = [others[rows] for rows in gen_batches(len(training), 1024)]
    sizes = [block.getnnz(1).astype(np.float32)[:, None] for block in blocks]
    nearest = np.zeros(len(samples))
    for rows in gen_batches(len(samples), 256):
        dense = own[rows].T.toarray(order="C")
        own_sizes = dense.sum(0)
        for block, size in zip(blocks, sizes, strict=True):
            shared = block @ dense
            nearest[rows] = np.maximum(nearest[rows], (shared / (size + own_sizes - shared)).max(0))
    return float(1 - nearest.mean())
