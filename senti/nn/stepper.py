"""A decoder's LSTM cell, arranged for taking one token at a time without gradients."""

import torch
from torch import Tensor

from senti.nn.decoder import Decoder, State
from senti.nn.devices import working_dtype

Gates = Tensor  # (rows, 4 × hidden_size): input, forget, candidate, output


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
        scale = (
            torch.tensor([1.0, 1, 2, 1]).repeat_interleave(w_hidden.shape[1]).to(w_hidden.device)
        )
        w_word, w_context = w_input.tensor_split([self.words.shape[1]], 1)
        self.w_word = (w_word.T * scale).to(self.dtype)
        self.w_state = (torch.cat([w_hidden, w_context], 1).T * scale).to(self.dtype)
        self.bias = ((b_input + b_hidden) * scale).to(self.dtype)
        self.table = self.word_gates(self.words) if tokens > len(self.words) else None

    def word_gates(self, vectors: Tensor) -> Gates:
        return torch.addmm(self.bias, vectors.to(self.dtype), self.w_word)

    @torch.no_grad()
    def __call__(self, tokens: Tensor, state: State) -> State:
        gates = (
            self.word_gates(self.words[tokens])
            if self.table is None
            else self.table.index_select(0, tokens)
        )
        known = (
            torch.cat([state.hidden, state.context], 1) if state.context.shape[1] else state.hidden
        )
        gates.addmm_(known.to(self.dtype), self.w_state)
        enter, keep, candidate, show = gates.float().sigmoid_().chunk(4, 1)
        cell = candidate.mul(2).sub_(1).mul_(enter).addcmul_(keep, state.cell)
        return State(cell.mul(2).sigmoid_().mul_(2).sub_(1).mul_(show), cell, state.context)
