"""A decoder's LSTM cell, arranged for taking one token at a time without gradients."""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.training.devices import working_dtype
from senti.wordlevel.decoder import Decoder, State

Gates = Tensor  # (rows, 4 × hidden_size): input, forget, candidate, output
CACHED_ROWS = 512


def advance(gates: Gates, cell: Tensor, hidden: Tensor) -> None:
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
        advance(gates.addmm_(self.known(state), self.w_state), cell, hidden)
        return State(hidden, cell, state.context)

    @torch.no_grad()
    def branch(self, tokens: Tensor, state: State, parents: Tensor) -> State:
        """Each token follows row `parents` (sorted) of `state`, which meets the weights once."""
        if self.table is None:
            return self(tokens, state.take(parents))
        cell, room = state.cell.index_select(0, parents), len(self.words)
        hidden = torch.empty_like(cell)
        summands = torch.stack([tokens, room + parents % CACHED_ROWS], 1)
        sizes = (parents // CACHED_ROWS).bincount().tolist()
        parts = (part.split(sizes) for part in (summands, cell, hidden))
        for known, rows, *own in zip(self.known(state).split(CACHED_ROWS), *parts, strict=True):
            torch.mm(known, self.w_state, out=self.table[room : room + len(known)])
            advance(F.embedding_bag(rows, self.table, mode="sum"), *own)
        return State(hidden, cell, state.context[parents])
