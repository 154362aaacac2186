"""What `nn.LSTM` computes, with each different word of a batch multiplied by the weights once."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from senti.nn.decoder import State
from senti.nn.devices import working_dtype

through_sigmoid, through_tanh = torch.ops.aten.sigmoid_backward, torch.ops.aten.tanh_backward


class Recurrence(torch.autograd.Function):
    """The backward pass is written out, so that each weight's gradient is one large product."""

    @staticmethod
    def forward(
        ctx: Any, table: Tensor, words: Tensor, w: Tensor, hidden: Tensor | None, cell: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Row `words` (length, batch) of `table` is what a token adds to the four gates."""
        gates = F.embedding_bag(words.reshape(-1, 1), table, mode="sum").unflatten(0, words.shape)
        hiddens, cells, shown = w.new_empty(3, len(words) + 1, *cell.shape)
        hiddens[0], cells[0] = 0 if hidden is None else hidden, cell
        ctx.first, ctx.rows = int(hidden is None), len(table)  # zeros need no product
        for t, sums in enumerate(gates):
            if t >= ctx.first:
                sums.addmm_(hiddens[t], w.T)
            enter, keep, candidate, show = sums.chunk(4, 1)
            candidate.mul_(2)  # tanh x = 2 σ(2x) − 1, and the sigmoid is the faster
            sums.sigmoid_()
            torch.mul(keep, cells[t], out=cells[t + 1]).addcmul_(enter, candidate.mul_(2).sub_(1))
            torch.mul(cells[t + 1], 2, out=shown[t]).sigmoid_().mul_(2).sub_(1)
            torch.mul(shown[t], show, out=hiddens[t + 1])
        ctx.save_for_backward(words, w, gates, hiddens, cells, shown)
        return hiddens[1:], cells[-1]

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_outputs: Tensor, d_cell: Tensor) -> tuple[Tensor | None, ...]:
        """Each gate's value gives way to its gradient."""
        words, w, gates, hiddens, cells, shown = ctx.saved_tensors
        d_hidden = None
        for t in reversed(range(len(gates))):
            enter, keep, candidate, show = gates[t].chunk(4, 1)
            d_output = d_outputs[t] if d_hidden is None else d_hidden + d_outputs[t]
            d_new = through_tanh(d_output * show, shown[t]) + d_cell
            d_candidate, d_cell = d_new * enter, d_new * keep
            through_sigmoid(d_new * candidate, enter, grad_input=enter)
            through_sigmoid(d_new * cells[t], keep, grad_input=keep)
            through_tanh(d_candidate, candidate, grad_input=candidate)
            through_sigmoid(d_output * shown[t], show, grad_input=show)
            d_hidden = gates[t] @ w if t >= ctx.first else None
        d_table = w.new_zeros(ctx.rows, len(w)).index_add_(0, words.flatten(), gates.flatten(0, 1))
        d_w = gates[ctx.first :].flatten(0, 1).T @ hiddens[ctx.first : -1].flatten(0, 1)
        return d_table, None, d_w, d_hidden, d_cell


def read(
    lstm: nn.LSTM, vectors: Tensor, keys: Tensor, start: State | None = None
) -> tuple[Tensor, Tensor]:
    """`vectors` (batch, length, size) to each hidden state and the last cell.

    Places with equal `keys` (batch, length) must hold the same vector, made in the same way.
    """
    if not vectors.is_cpu or working_dtype(vectors.device) != torch.float32:
        given = start and (start.hidden[None].contiguous(), start.cell[None].contiguous())
        outputs, (_, cell) = lstm(vectors, given)
        return outputs, cell[0]
    different, words = keys.unique(return_inverse=True)
    places = torch.empty_like(different).scatter_(0, words.flatten(), torch.arange(keys.numel()))
    w_input, w_hidden, b_input, b_hidden = lstm.parameters()
    table = F.linear(vectors.flatten(0, 1).index_select(0, places), w_input, b_input + b_hidden)
    first = start[:2] if start else (None, table.new_zeros(len(keys), lstm.hidden_size))
    outputs, cell = Recurrence.apply(table, words.T, w_hidden, *first)
    return outputs.transpose(0, 1), cell
