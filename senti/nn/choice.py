"""Choosing the next word from a decoder's hidden state: the likeliest, or one at random.

Each is given `hidden` (states, size), `may_end` (states,), and for every word to choose, its
state's row in `node` and uniform `noise`.

Neither ever chooses the unknown word. With `shortcuts`, rows that stay in the head of the softmax
skip its tail. That needs to know which rows they are, which on a GPU is a trip to the host.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.corpus.language import END, UNKNOWN
from senti.nn.devices import ROUND_ROWS, rows_covering, working_dtype
from senti.nn.softmax import TwoLevelSoftmax

BLOCK = 64
CACHED_LOGITS = 2**19  # as many as stay in a CPU's cache
NOISE = 4  # uniform numbers for one word: a block and a place in it, for the head and the tail


def invert(weights: Tensor, noise: Tensor) -> Tensor:
    """The column at which each row's running sum reaches the share `noise`, in (0, 1]."""
    sums = weights.cumsum(1)
    return torch.searchsorted(sums, noise[:, None] * sums[:, -1:])[:, 0]


def draw(logits: Tensor, node: Tensor, noise: Tensor) -> Tensor:
    """For each of `node`, an exact draw from the softmax of that row of `logits`.

    Two short running sums stand in for one long one: over blocks, and within the block drawn.
    """
    blocks = logits.float().softmax(1).unflatten(1, (-1, BLOCK))
    block = invert(blocks.sum(2)[node], noise[:, 0])
    return block * BLOCK + invert(blocks[node, block], noise[:, 1])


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

    def __call__(self, hidden: Tensor, node: Tensor, may_end: Tensor, noise: Tensor) -> Tensor:
        if not self.shortcuts:
            return ban(self.output(hidden), may_end).argmax(1)[node]
        words = ban(F.linear(hidden, *self.head), may_end).argmax(1)
        # A rare word can only win where all rare words together beat every frequent one.
        rare = (words == self.output.sizes[0]).nonzero()[:, 0]
        if len(rare):
            words[rare] = ban(self.output(hidden[rare]), may_end[rare]).argmax(1)
        return words[node]


class Random:
    def __init__(self, output: TwoLevelSoftmax, shortcuts: bool, temperature: float = 1.0) -> None:
        self.output, self.shortcuts, self.temperature = output, shortcuts, temperature
        self.dtype = working_dtype(output.bias.device)
        self.head, self.tail = (
            [part.to(self.dtype) for part in whole_blocks(*level)] for level in output.levels()
        )

    def whole(self, hidden: Tensor, may_end: Tensor) -> Tensor:
        logits = ban(self.output(hidden) / self.temperature, may_end)
        return F.pad(logits, (0, -logits.shape[1] % BLOCK), value=-torch.inf)

    def rare(self, hidden: Tensor, noise: Tensor) -> Tensor:
        """A place in the tail for each row, a few rows at a time on a CPU."""
        size = max(CACHED_LOGITS // len(self.tail[1]) // ROUND_ROWS, 1) * ROUND_ROWS
        rows, narrow = torch.arange(len(hidden), device=hidden.device), self.output.to_tail(hidden)
        parts = rows.split(size) if self.shortcuts else [rows]
        return torch.cat(
            [draw(F.linear(narrow[p], *self.tail), rows[: len(p)], noise[p]) for p in parts]
        )

    def __call__(self, hidden: Tensor, node: Tensor, may_end: Tensor, noise: Tensor) -> Tensor:
        hidden, first_rare = hidden.to(self.dtype), self.output.sizes[0]
        if self.temperature != 1:  # a power of the probabilities does not factor into two levels
            return draw(self.whole(hidden, may_end), node, noise)
        words = draw(ban(F.linear(hidden, *self.head), may_end), node, noise)
        if self.output.sizes[1]:
            rare = words == first_rare
            rows = (
                rows_covering(rare)
                if self.shortcuts
                else torch.arange(len(rare), device=rare.device)
            )
            if len(rows):
                words[rows] += self.rare(hidden[node[rows]], noise[rows, 2:]) * rare[rows]
        return words
