"""A softmax in two levels, so that most steps never look at the rare words."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.nn.devices import rows_covering


class TwoLevelSoftmax(nn.Module):
    """The head holds the frequent words and one class for all others, which the tail divides.

    With a head as large as the vocabulary it is the ordinary softmax.
    """

    def __init__(self, weight: nn.Parameter, head_size: int) -> None:
        super().__init__()
        words, size = weight.shape
        self.weight = weight
        self.bias = nn.Parameter(torch.zeros(words))
        rare_classes = 1 if words > head_size else 0
        frequent = min(words, head_size) - rare_classes
        self.sizes = [frequent, words - frequent]
        self.rare_weight = nn.Parameter(torch.zeros(rare_classes, size))
        self.rare_bias = nn.Parameter(torch.zeros(rare_classes))

    def levels(self) -> tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]:
        """Weight and bias of the head, whose last class is the rare one, and of the tail."""
        weights, biases = self.weight.split(self.sizes), self.bias.split(self.sizes)
        head = torch.cat([weights[0], self.rare_weight]), torch.cat([biases[0], self.rare_bias])
        return head, (weights[1], biases[1])

    def forward(self, hidden: Tensor) -> Tensor:
        """States (rows, size) to the log-probability of every word (rows, words)."""
        head, tail = (F.linear(hidden, *level).float().log_softmax(1) for level in self.levels())
        if not self.sizes[1]:
            return head
        return torch.cat([head[:, :-1], head[:, -1:] + tail], 1)

    def nll(self, hidden: Tensor, words: Tensor, banned: int | None = None) -> Tensor:
        """-log p of `words` (rows,), given that the frequent word `banned` is never drawn."""
        head, tail = self.levels()
        logits = F.linear(hidden, *head).float()
        if banned is not None:
            logits[:, banned] = -torch.inf
        losses = F.cross_entropy(logits, words.clamp(max=self.sizes[0]), reduction="none")
        rare = words >= self.sizes[0]
        rows = rows_covering(rare)
        if not len(rows):
            return losses
        logits = F.linear(hidden.index_select(0, rows), *tail).float()
        within = F.cross_entropy(logits, (words[rows] - self.sizes[0]).clamp(min=0), reduction="none")
        return losses.index_add(0, rows, within * rare[rows])
