"""The emotional-word detector (Section 3.1)."""

import torch
from torch import Tensor, nn


def above_mean(weights: Tensor) -> Tensor:
    """â: the words (batch, length) whose weight is over their sentence's mean."""
    return weights > weights.mean(1, keepdim=True)


class Detector(nn.Module):
    """A classifier whose attention marks emotional words. It reads unpadded batches only."""

    def __init__(self, words: int, labels: int, size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, size)
        self.embedding.weight.data.mul_(0.1)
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
