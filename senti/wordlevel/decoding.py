"""Writing sentences word by word, from their start or from any prefix.

A chooser is given `hidden` (states, size), `may_end` (states,), and for every word to choose, its
state's row in `node` and uniform `noise`. It never chooses the unknown word. With `shortcuts`, rows
that stay in the softmax's head skip its tail; on a GPU, finding them would be a trip to the host.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.training.devices import ROUND_ROWS, rounded, working_dtype
from senti.wordlevel.decoder import Decoder, State, TwoLevelSoftmax
from senti.wordlevel.language import END, UNKNOWN

Gates = Tensor  # (rows, 4 × hidden_size): input, forget, candidate, output
CACHED_ROWS = 512


def step_cell(gates: Gates, cell: Tensor, hidden: Tensor) -> None:
    """Move `cell` on by a step and write the output to `hidden`. The candidate comes doubled."""
    enter, keep, candidate, show = gates.float().sigmoid_().chunk(4, 1)
    cell.mul_(keep).addcmul_(enter, candidate.mul_(2).sub_(1))
    torch.mul(cell, 2, out=hidden).sigmoid_().mul_(2).sub_(1).mul_(show)


class Stepper:
    """Gives what `Decoder.read` gives for one token, for the weights that it was made with.

    `tokens` is about how many will be read. If that is more than the vocabulary, what each word
    adds to the gates is worked out once, which halves the work of a step.
    """

    @torch.no_grad()
    def __init__(self, decoder: Decoder, tokens: int) -> None:
        self.words = decoder.embedding.weight
        self.dtype = working_dtype(self.words.device)
        w_input, w_hidden, b_input, b_hidden = decoder.lstm.parameters()
        # tanh x = 2 σ(2x) − 1, so doubling the candidate lets one fast sigmoid serve all gates.
        scale = w_hidden.new_tensor([1, 1, 2, 1]).repeat_interleave(w_hidden.shape[1])
        w_word, w_context = w_input.tensor_split([self.words.shape[1]], 1)
        self.w_word = (w_word.T * scale).to(self.dtype)
        self.w_state = (torch.cat([w_hidden, w_context], 1).T * scale).to(self.dtype)
        self.bias = ((b_input + b_hidden) * scale).to(self.dtype)
        self.table = None
        if tokens > len(self.words):  # its last rows are room for what states add
            self.table = self.word_gates(F.pad(self.words, (0, 0, 0, CACHED_ROWS)))

    def word_gates(self, vectors: Tensor) -> Gates:
        return torch.addmm(self.bias, vectors.to(self.dtype), self.w_word)

    def known(self, state: State) -> Tensor:
        hidden, _, context = state
        return (torch.cat([hidden, context], 1) if context.shape[1] else hidden).to(self.dtype)

    @torch.no_grad()
    def __call__(self, tokens: Tensor, state: State) -> State:
        gates = self.word_gates(self.words[tokens]) if self.table is None else self.table[tokens]
        cell = state.cell.to(torch.float32, copy=True)
        hidden = torch.empty_like(cell)
        step_cell(gates.addmm_(self.known(state), self.w_state), cell, hidden)
        return State(hidden, cell, state.context)

    @torch.no_grad()
    def branch(self, tokens: Tensor, state: State, parents: Tensor) -> State:
        """Each token follows row `parents` (sorted) of `state`, which meets the weights once."""
        if self.table is None:
            return self(tokens, state.take(parents))
        cell, room = state.cell.index_select(0, parents), len(self.words)
        hidden = torch.empty_like(cell)
        # Gates are the sum of two rows of the table: the word's, and its parent's in the room.
        summands = torch.stack([tokens, room + parents % CACHED_ROWS], 1)
        sizes = (parents // CACHED_ROWS).bincount().tolist()
        parts = (part.split(sizes) for part in (summands, cell, hidden))
        for known, rows, *own in zip(self.known(state).split(CACHED_ROWS), *parts, strict=True):
            torch.mm(known, self.w_state, out=self.table[room : room + len(known)])
            step_cell(F.embedding_bag(rows, self.table, mode="sum"), *own)
        return State(hidden, cell, state.context[parents])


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


class GreedyChooser:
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


class RandomChooser:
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
            return torch.where(rare, words + self.rare(hidden, node, noise[:, 2:]), words)
        if rare.any():
            words[rare] += self.rare(hidden, node[rare], noise[rare, 2:])
        return words


class Writer:
    """A decoder's present weights, ready to write about `rows` sentences. Temperature 0 is greedy.

    On a CPU, finished sentences leave the batch and equal ones share their work. Elsewhere every
    shape is fixed, so that the device never waits for the host.
    """

    @torch.no_grad()
    def __init__(
        self, decoder: Decoder, rows: int, temperature: float = 1.0, shortcuts: bool | None = None
    ) -> None:
        self.min_tokens, self.max_tokens = decoder.min_tokens, decoder.max_tokens
        self.words = len(decoder.embedding.weight)
        self.shortcuts = decoder.embedding.weight.is_cpu if shortcuts is None else shortcuts
        self.step = Stepper(decoder, rows * decoder.max_tokens // 2)
        self.choose = (
            RandomChooser(decoder.output, self.shortcuts, temperature)
            if temperature
            else GreedyChooser(decoder.output, self.shortcuts)
        )

    def begin(self, state: State) -> State:
        """The state that chooses the first word."""
        return self.step(torch.full([len(state.cell)], END, device=state.cell.device), state)

    def advance(self, state: State, node: Tensor, words: Tensor) -> tuple[State, Tensor]:
        """Rows that had one state and chose one word go on sharing a state."""
        pairs, node = (node * self.words + words).unique(return_inverse=True)
        old_nodes, words = pairs // self.words, pairs % self.words
        parents, parent = old_nodes.unique_consecutive(return_inverse=True)
        return self.step.branch(rounded(words), state.take(rounded(parents)), rounded(parent)), node

    @torch.no_grad()
    def complete(
        self, tokens: Tensor, given: Tensor, state: State, node: Tensor, known: Tensor | int = END
    ) -> Tensor:
        """Finish each row of `tokens` (rows, max_tokens) from its first `given` (rows,) tokens.

        Row `node` (rows,) of `state` has read those tokens, and what follows them must be END.
        A row whose first new word is its `known` (rows,) one stops there.
        """
        limit, device = self.max_tokens, tokens.device
        tokens = F.pad(tokens, (0, 1))  # finished rows write into this spare column
        noise = 1 - torch.rand(limit, len(tokens), NOISE, device=device)
        rows, position = torch.arange(len(tokens), device=device), given
        for step in range(limit):
            may_end = node.new_zeros(len(state.cell)).scatter_(0, node, position) >= self.min_tokens
            words = self.choose(state.hidden, node, may_end, noise[step, rows])
            tokens[rows, position] = words
            stops, known = (words == END) | (words == known), END
            position = torch.where(stops, limit, position + 1).clamp(max=limit)
            if not self.shortcuts:
                state, node = self.step(words, state.take(node)), rows
            elif len(live := (position < limit).nonzero()[:, 0]):
                rows, position = rows[live], position[live]
                state, node = self.advance(state, node[live], words[live])
            else:
                break
        return tokens[:, :limit]

    def write(self, state: State) -> Tensor:
        """A whole sentence (rows, max_tokens) from each starting state."""
        tokens = torch.full((len(state.cell), self.max_tokens), END, device=state.cell.device)
        rows = torch.arange(len(tokens), device=tokens.device)
        return self.complete(tokens, torch.zeros_like(rows), self.begin(state), rows)


def decode(decoder: Decoder, state: State, temperature: float = 1.0) -> Tensor:
    return Writer(decoder, len(state.cell), temperature).write(state)
