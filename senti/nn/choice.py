"""Choosing the next word from a decoder's hidden state: the likeliest, or one at random.

Neither ever chooses the unknown word. With `shortcuts`, rows that stay in the head of the softmax
skip its tail. That needs to know which rows they are, which on a GPU is a trip to the host.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.corpus.language import END, UNKNOWN
from senti.nn.devices import rows_covering, working_dtype
from senti.nn.softmax import TwoLevelSoftmax

BLOCK = 64
CACHED_LOGITS = 2**19  # as many as stay in a CPU's cache
NOISE = 4  # uniform numbers for one word: a block and a place in it, for the head and the tail


def invert(weights: Tensor, noise: Tensor) -> Tensor:
    """The column at which each row's running sum reaches the share `noise`, in (0, 1]."""
    sums = weights.cumsum(1)
    return torch.searchsorted(sums, noise[:, None] * sums[:, -1:])[:, 0]


def draw(logits: Tensor, noise: Tensor) -> Tensor:
    """An exact draw from each row's softmax, with two short running sums for one long one."""
    blocks = logits.float().softmax(1).unflatten(1, (-1, BLOCK))
    block = invert(blocks.sum(2), noise[:, 0])
    rows = torch.arange(len(block), device=block.device)
    return block * BLOCK + invert(blocks[rows, block], noise[:, 1])


def whole_blocks(weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
    missing = -len(bias) % BLOCK
    return F.pad(weight, (0, 0, 0, missing)), F.pad(bias, (0, missing), value=-torch.inf)


def ban(logits: Tensor, may_end: Tensor) -> Tensor:
    logits[:, UNKNOWN] = -torch.inf
    logits[:, END].masked_fill_(~may_end, -torch.inf)
    return logits


class Greedy:
    def __init__(self, output: TwoLevelSoftmax, shortcuts: bool) -> None:
        self.output, self.shortcuts = output, shortcuts and output.sizes[1] > 0
        self.head, self.tail = output.levels()

    def __call__(self, hidden: Tensor, may_end: Tensor, noise: Tensor) -> Tensor:
        if not self.shortcuts:
            return ban(self.output(hidden), may_end).argmax(1)
        words = ban(F.linear(hidden, *self.head), may_end).argmax(1)
        # A rare word can only win where all rare words together beat every frequent one.
        rare = (words == self.output.sizes[0]).nonzero()[:, 0]
        if len(rare):
            words[rare] = ban(self.output(hidden[rare]), may_end[rare]).argmax(1)
        return words


class Random:
    def __init__(self, output: TwoLevelSoftmax, shortcuts: bool, temperature: float = 1.0) -> None:
        self.output, self.shortcuts, self.temperature = output, shortcuts, temperature
        self.dtype = working_dtype(output.bias.device)
        self.head, self.tail = (
            [part.to(self.dtype) for part in whole_blocks(*level)] for level in output.levels()
        )

    def chunks(self, rows: Tensor, columns: int) -> tuple[Tensor, ...]:
        return (
            rows.split(max(CACHED_LOGITS // columns // 32, 1) * 32) if self.shortcuts else (rows,)
        )

    def __call__(self, hidden: Tensor, may_end: Tensor, noise: Tensor) -> Tensor:
        rows = torch.arange(len(hidden), device=hidden.device)
        words, hidden, first_rare = (
            torch.empty_like(rows),
            hidden.to(self.dtype),
            self.output.sizes[0],
        )
        if self.temperature != 1:  # a power of the probabilities does not factor into two levels
            for part in self.chunks(rows, len(self.output.bias)):
                logits = ban(self.output(hidden[part]) / self.temperature, may_end[part])
                logits = F.pad(logits, (0, -logits.shape[1] % BLOCK), value=-torch.inf)
                words[part] = draw(logits, noise[part])
            return words
        for part in self.chunks(rows, len(self.head[1])):
            words[part] = draw(ban(F.linear(hidden[part], *self.head), may_end[part]), noise[part])
        if self.output.sizes[1]:
            rare = words == first_rare
            for part in self.chunks(
                rows_covering(rare) if self.shortcuts else rows, len(self.tail[1])
            ):
                within = draw(F.linear(self.output.to_tail(hidden[part]), *self.tail), noise[part, 2:])
                words[part] += within * rare[part]
        return words
