"""The filler: which words belong in a hole, if the sentence is to have a given label."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.transfer.editor.context import Context, pick
from senti.transfer.editor.settings import Settings
from senti.wordlevel.dropout import Dropout
from senti.wordlevel.language import END, UNKNOWN

HOLE_SIZES = (0.35, 0.35, 0.2, 0.1)  # how often a training hole has 0, 1, 2 and 3 words


class Filler(nn.Module):
    """Writes a hole from the left, and END once the two sides join. UNKNOWN is any rare word."""

    def __init__(self, words: int, labels: int, settings: Settings) -> None:
        super().__init__()
        size, self.choices = settings.filler_size, min(settings.new_words, words)
        self.context = Context(words, settings.embedding_size, size, settings.dropout)
        self.mix = nn.Linear(2 * size, 2 * size)
        self.label_vectors = nn.Embedding(labels, 2 * size)
        self.label_vectors.weight.data.mul_(0.5)
        self.project = nn.Sequential(
            nn.GELU(), Dropout(settings.dropout), nn.Linear(2 * size, settings.embedding_size)
        )
        self.bias = nn.Parameter(torch.zeros(self.choices))

    def forward(self, left: Tensor, right: Tensor, labels: Tensor) -> Tensor:
        """Contexts (rows, size) to the log-probability of the next word (rows, choices)."""
        mixed = self.project(self.mix(torch.cat([left, right], 1)) + self.label_vectors(labels))
        logits = F.linear(mixed, self.context.embedding.weight[: self.choices], self.bias)
        return logits.float().log_softmax(1)

    def loss(self, tokens: Tensor, labels: Tensor) -> Tensor:
        """A hole of random size opens at every place of unpadded `tokens` (batch, length)."""
        left, right = self.context(tokens)
        batch, length = tokens.shape
        starts = torch.arange(length + 1, device=tokens.device)
        sizes = left.new_tensor(HOLE_SIZES).float().multinomial(batch * (length + 1), True)
        stops = (starts + sizes.view(batch, -1)).clamp(max=length)
        first = F.pad(tokens.masked_fill(tokens >= self.choices, UNKNOWN), (0, 1))
        wanted = first.masked_fill(stops == starts, END)
        log_p = self(
            left.flatten(0, 1),
            pick(right, stops).flatten(0, 1),
            labels.repeat_interleave(length + 1),
        )
        return F.nll_loss(log_p, wanted.flatten(), reduction="sum") / batch
