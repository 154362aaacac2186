"""What `nn.LSTM` computes, with each different word of a batch multiplied by the weights once."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from senti.training.devices import working_dtype
from senti.wordlevel.decoder import State

through_sigmoid, through_tanh = torch.ops.aten.sigmoid_backward, torch.ops.aten.tanh_backward


MINUS_ONE = torch.tensor(-1.0)


def signed(sigmoid: Tensor) -> Tensor:
    """σ(2x) to tanh x, in place. On a CPU the sigmoid is the faster of the two."""
    return torch.add(MINUS_ONE, sigmoid, alpha=2, out=sigmoid)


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
        steps = zip(gates, *gates.chunk(4, 2), strict=True)
        for t, (sums, enter, keep, candidate, show) in enumerate(steps):
            if t >= ctx.first:
                sums.addmm_(hiddens[t], w.T)
            candidate.add_(candidate)
            sums.sigmoid_()
            cell = torch.mul(keep, cell, out=cells[t + 1]).addcmul_(enter, signed(candidate))
            squashed = signed(torch.add(cell, cell, out=shown[t]).sigmoid_())
            torch.mul(squashed, show, out=hiddens[t + 1])
        ctx.save_for_backward(words, w, gates, hiddens, cells, shown[:-1])
        return hiddens[1:], cells[-1]

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_outputs: Tensor, d_cell: Tensor) -> tuple[Tensor | None, ...]:
        words, w, gates, hiddens, cells, shown = ctx.saved_tensors
        # For all steps at once, each gate's value gives way to the slope of what it makes.
        enter, keep, candidate, show = gates.chunk(4, 2)
        kept, to_cell = keep.clone(), through_tanh(show, shown)
        entered = through_tanh(enter, candidate)
        through_sigmoid(candidate, enter, grad_input=enter)
        through_sigmoid(cells[:-1], keep, grad_input=keep)
        through_sigmoid(shown, show, grad_input=show)
        candidate.copy_(entered)

        # Step by step, the slopes give way to gradients.
        of_cell, d_hidden = gates.unflatten(2, (4, -1))[:, :, :3], d_outputs[-1]
        for t in reversed(range(len(gates))):
            d_cell = d_cell.addcmul(d_hidden, to_cell[t])
            of_cell[t].mul_(d_cell[:, None])
            show[t].mul_(d_hidden)
            d_cell.mul_(kept[t])
            if t:
                d_hidden = d_outputs[t - 1].addmm(gates[t], w)

        d_table = w.new_zeros(ctx.rows, len(w)).index_add_(0, words.flatten(), gates.flatten(0, 1))
        d_w = gates[ctx.first :].flatten(0, 1).T @ hiddens[ctx.first : -1].flatten(0, 1)
        return d_table, None, d_w, None if ctx.first else gates[0] @ w, d_cell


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
