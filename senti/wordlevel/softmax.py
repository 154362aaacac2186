"""A softmax in two levels, so that most steps never look at the rare words."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.training.devices import rows_covering

TAIL_WIDTH = 64


def random_weight(rows: int, columns: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, columns) / columns**0.5)


class TwoLevelSoftmax(nn.Module):
    """The head holds the frequent words and one class for all others, which the tail divides.

    With a head as large as the vocabulary it is the ordinary softmax. `shared` is an embedding
    whose vectors it uses. Without one, the tail is narrow, as in Grave et al.'s adaptive softmax.
    """

    def __init__(self, words: int, size: int, head_size: int, shared: Tensor | None = None) -> None:
        super().__init__()
        rare_classes = 1 if words > head_size else 0
        frequent = min(words, head_size) - rare_classes
        self.sizes = [frequent, words - frequent]
        narrow = shared is None and rare_classes and size > TAIL_WIDTH
        self.to_tail = nn.Linear(size, TAIL_WIDTH, bias=False) if narrow else nn.Identity()
        self.shared = shared
        if shared is None:
            self.head_weight = random_weight(frequent, size)
            self.tail_weight = random_weight(words - frequent, TAIL_WIDTH if narrow else size)
        self.bias = nn.Parameter(torch.zeros(words))
        self.rare_weight = nn.Parameter(torch.zeros(rare_classes, size))
        self.rare_bias = nn.Parameter(torch.zeros(rare_classes))

    def levels(self) -> tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]:
        """Weight and bias of the head, whose last class is the rare one, and of the tail."""
        weights = (
            (self.head_weight, self.tail_weight)
            if self.shared is None
            else self.shared.split(self.sizes)
        )
        biases = self.bias.split(self.sizes)
        head = torch.cat([weights[0], self.rare_weight]), torch.cat([biases[0], self.rare_bias])
        return head, (weights[1], biases[1])

    def forward(self, hidden: Tensor) -> Tensor:
        """States (rows, size) to the log-probability of every word (rows, words)."""
        inputs = zip((hidden, self.to_tail(hidden)), self.levels(), strict=True)
        head, tail = (F.linear(x, *level).float().log_softmax(1) for x, level in inputs)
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
        logits = F.linear(self.to_tail(hidden.index_select(0, rows)), *tail).float()
        within = F.cross_entropy(
            logits, (words[rows] - self.sizes[0]).clamp(min=0), reduction="none"
        )
        return losses.index_add(0, rows, within * rare[rows])
