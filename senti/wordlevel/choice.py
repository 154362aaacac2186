"""Choosing the next word from a decoder's hidden state: the likeliest, or one at random.

Each is given `hidden` (states, size), `may_end` (states,), and for every word to choose, its
state's row in `node` and uniform `noise`.

Neither ever chooses the unknown word. With `shortcuts`, rows that stay in the head of the softmax
skip its tail. That needs to know which rows they are, which on a GPU is a trip to the host.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.training.devices import ROUND_ROWS, rounded, working_dtype
from senti.wordlevel.language import END, UNKNOWN
from senti.wordlevel.softmax import TwoLevelSoftmax

BLOCK = 64
CACHED_LOGITS = 2**20  # as many as stay in a CPU's cache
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


def rows_in_cache(output: TwoLevelSoftmax) -> int:
    return max(CACHED_LOGITS // output.sizes[1] // ROUND_ROWS, 1) * ROUND_ROWS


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
        logits, first_rare = ban(F.linear(hidden, *self.head), may_end), self.output.sizes[0]
        best, words = logits[:, :first_rare].max(1)
        # A rare word can only win where all rare words together beat every frequent one.
        for rows in (logits[:, -1] > best).nonzero()[:, 0].split(rows_in_cache(self.output)):
            tail = F.linear(self.output.to_tail(hidden[rows]), *self.tail).log_softmax(1)
            wins = logits[rows, -1] + tail.amax(1) > best[rows]
            words[rows[wins]] = first_rare + tail[wins].argmax(1)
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

    def rare(self, hidden: Tensor, node: Tensor, noise: Tensor) -> Tensor:
        """A place in the tail for each of `node`; on a CPU, a few states at a time."""
        if not self.shortcuts:
            return draw(F.linear(self.output.to_tail(hidden), *self.tail), node, noise)
        states, state = node.unique(return_inverse=True)
        narrow, places = self.output.to_tail(hidden[rounded(states)]), torch.empty_like(node)
        size = rows_in_cache(self.output)
        for number, part in enumerate(narrow.split(size)):
            rows = (state // size == number).nonzero()[:, 0]
            places[rows] = draw(F.linear(part, *self.tail), state[rows] % size, noise[rows])
        return places

    def __call__(self, hidden: Tensor, node: Tensor, may_end: Tensor, noise: Tensor) -> Tensor:
        hidden = hidden.to(self.dtype)
        if self.temperature != 1:  # a power of the probabilities does not factor into two levels
            return draw(self.whole(hidden, may_end), node, noise)
        words = draw(ban(F.linear(hidden, *self.head), may_end), node, noise)
        if not self.output.sizes[1]:
            return words
        rare = words == self.output.sizes[0]
        if not self.shortcuts:
            return words + rare * self.rare(hidden, node, noise[:, 2:])
        if rare.any():
            words[rare] += self.rare(hidden, node[rare], noise[rare, 2:])
        return words
