"""Layers that many models use: dropout, and the sentence CNN of Kim (2014)."""

import math
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.training.devices import working_dtype
from senti.wordlevel.language import END

WIDTHS = (3, 4, 5)


class Dropout(nn.Module):
    """From random bytes. On some CPUs, torch's own costs a tenth of a training step."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.dropped = min(round(256 * share), 255)  # of a byte's values

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.dropped:
            return values
        words = torch.empty(math.ceil(values.numel() / 8), dtype=torch.long, device=values.device)
        noise = words.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
        return values * (noise >= self.dropped).to(values.dtype).mul_(256 / (256 - self.dropped))


class Convolutions(nn.Module):
    """Vectors (batch, length, size) to their strongest features (batch, 3 × filters)."""

    def __init__(self, size: int, filters: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(width * size, filters) for width in WIDTHS)
        self.size = filters * len(WIDTHS)

    def forward(self, vectors: Tensor) -> Tensor:
        vectors, pooled = vectors.to(working_dtype(vectors.device)), []
        for width, layer in zip(WIDTHS, self.layers, strict=True):
            # A window of zeros lies before every sentence, so more of them change no maximum.
            padded, count = F.pad(vectors, (0, 0, width, width - 1)), vectors.shape[1] + width
            windows = torch.cat([padded[:, i : i + count] for i in range(width)], 2)
            pooled.append(layer(windows).max(1).values)  # on a CPU, twice as fast as Conv1d
        return torch.cat(pooled, 1).relu()


class TextCNN(nn.Module):
    def __init__(self, words: int, classes: int, size: int, filters: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, size, padding_idx=END)
        self.embedding.weight.data.mul_(0.1)
        self.convolutions = Convolutions(size, filters)
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(self.convolutions.size, classes)

    def forward(self, tokens: Tensor) -> Tensor:
        """Tokens (batch, length) to logits (batch, classes)."""
        return self.output(self.dropout(self.convolutions(self.embedding(tokens)))).float()

    @torch.no_grad()
    def frozen(self) -> Callable[[Tensor], Tensor]:
        """`forward` without dropout for the present weights, and much faster on many sentences.

        What a word adds to a filter at each place of its window is worked out once, which turns
        the convolution into a sum of table rows.
        """
        words = self.embedding.weight
        tables = []
        for layer in self.convolutions.layers:
            weight, bias = layer.parameters()
            by_place = [F.linear(words, part) for part in weight.split(words.shape[1], 1)]
            tables.append((torch.cat(by_place).float(), bias))

        def logits(tokens: Tensor) -> Tensor:
            pooled = []
            for width, (table, bias) in zip(WIDTHS, tables, strict=True):
                windows = F.pad(tokens, (width, width - 1), value=END).unfold(1, width, 1)
                rows = windows + len(words) * torch.arange(width, device=tokens.device)
                sums = F.embedding_bag(rows.flatten(0, 1), table, mode="sum")
                pooled.append(sums.unflatten(0, rows.shape[:2]).amax(1) + bias)
            return self.output(torch.cat(pooled, 1).relu())

        return logits
