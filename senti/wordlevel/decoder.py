"""The LSTM that writes a sentence from a starting state, as it is trained."""

from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from senti.training.devices import rows_covering, working_dtype
from senti.wordlevel.language import END, Language
from senti.wordlevel.model import Dropout, embedding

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
        return losses.index_add(0, rows, within.where(rare[rows], 0))


class State(NamedTuple):
    hidden: Tensor  # (rows, hidden_size)
    cell: Tensor  # (rows, hidden_size)
    context: Tensor  # (rows, context_size): fed beside each token; it may have no columns

    @staticmethod
    def of(hidden: Tensor, cell: Tensor) -> "State":
        return State(hidden, cell, hidden[:, :0])

    @staticmethod
    def join(states: list["State"]) -> "State":
        return State(*map(torch.cat, zip(*states, strict=True)))

    def for_lstm(self) -> tuple[Tensor, Tensor]:
        return self.hidden[None].contiguous(), self.cell[None].contiguous()

    def take(self, rows: Tensor) -> "State":
        return State(*(part.index_select(0, rows) for part in self))


def with_end(tokens: Tensor, max_tokens: int) -> Tensor:
    """Append END to a batch whose longest sentence stops short of the limit."""
    return F.pad(tokens, (0, 1), value=END)[:, :max_tokens]


def shifted(tokens: Tensor) -> Tensor:
    """The token before each token (batch, length); END stands before the first."""
    return F.pad(tokens, (1, -1), value=END)


def chosen(tokens: Tensor) -> Tensor:
    """Where the decoder made a choice (batch, length): each word, and the first END."""
    return F.pad(tokens != END, (1, -1), value=True)


def remembering(lstm: nn.LSTM) -> nn.LSTM:
    """Start with the forget gate mostly open, which speeds up learning to copy."""
    for name, bias in lstm.named_parameters():
        if name.startswith("bias_ih"):
            bias.data[lstm.hidden_size : 2 * lstm.hidden_size] += 1
    return lstm


class Decoder(nn.Module):
    def __init__(
        self,
        language: Language,
        embedding_size: int,
        hidden_size: int,
        head_size: int,
        *,
        context_size: int = 0,
        dropout: float = 0.0,
        embedding_std: float = 0.1,
        tied: bool = False,
    ) -> None:
        super().__init__()
        words = len(language.words)
        self.min_tokens, self.max_tokens = language.min_tokens, language.max_tokens
        self.embedding = embedding(words, embedding_size, embedding_std)
        self.lstm = nn.LSTM(embedding_size + context_size, hidden_size, batch_first=True)
        self.dropout = Dropout(dropout)
        shared = self.embedding.weight if tied else None
        self.output = TwoLevelSoftmax(words, hidden_size, head_size, shared)

    def read(self, vectors: Tensor, state: State) -> tuple[Tensor, State]:
        """Inputs (batch, length, embedding_size) to each hidden state, and the last state."""
        if state.context.shape[1]:
            context = state.context[:, None].expand(-1, vectors.shape[1], -1)
            vectors = torch.cat([vectors, context], 2)
        outputs, (hidden, cell) = self.lstm(vectors, state.for_lstm())
        return outputs, State(hidden[0], cell[0], state.context)

    def nll(self, tokens: Tensor, state: State, banned: int | None = None) -> Tensor:
        """-log p of each token given those before it (batch, length), and zero after the end."""
        outputs, _ = self.read(self.dropout(self.embedding(shifted(tokens))), state)
        return self.nll_from(outputs, tokens, banned)

    def nll_from(self, outputs: Tensor, tokens: Tensor, banned: int | None = None) -> Tensor:
        mask = chosen(tokens)
        rows = rows_covering(mask.flatten())
        hidden = self.dropout(outputs.flatten(0, 1).index_select(0, rows))
        losses = self.output.nll(hidden, tokens.flatten()[rows], banned)
        in_place = losses.new_zeros(tokens.numel()).index_copy(0, rows, losses)
        return in_place.view_as(tokens).where(mask, 0)

    def sentence_nll(self, tokens: Tensor, state: State) -> Tensor:
        """-log p of each sentence with its end (batch,)."""
        return self.nll(with_end(tokens, self.max_tokens), state).sum(1)


through_sigmoid, through_tanh = torch.ops.aten.sigmoid_backward, torch.ops.aten.tanh_backward
MINUS_ONE = torch.tensor(-1.0)


def to_tanh(sigmoid: Tensor) -> Tensor:
    """σ(2x) to tanh x, in place. On a CPU the sigmoid is the faster of the two."""
    return torch.add(MINUS_ONE, sigmoid, alpha=2, out=sigmoid)


class Recurrence(torch.autograd.Function):
    """What `nn.LSTM` computes, with each different word multiplied by the weights once.

    The backward pass is written out, so that each weight's gradient is one large product.
    """

    @staticmethod
    def forward(
        ctx: Any, table: Tensor, words: Tensor, w: Tensor, hidden: Tensor | None, cell: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Row `words` (length, batch) of `table` is what a token adds to the four gates."""
        gates = F.embedding_bag(words.reshape(-1, 1), table, mode="sum").unflatten(0, words.shape)
        hiddens, cells, shown = w.new_empty(3, len(words) + 1, *cell.shape)
        hiddens[0], cells[0] = 0 if hidden is None else hidden, cell
        ctx.first = 1 if hidden is None else 0  # a start from zeros needs no product
        ctx.rows = len(table)
        steps = zip(gates, *gates.chunk(4, 2), strict=True)
        for t, (sums, enter, keep, candidate, show) in enumerate(steps):
            if t >= ctx.first:
                sums.addmm_(hiddens[t], w.T)
            candidate.add_(candidate)
            sums.sigmoid_()
            cell = torch.mul(keep, cell, out=cells[t + 1]).addcmul_(enter, to_tanh(candidate))
            squashed = to_tanh(torch.add(cell, cell, out=shown[t]).sigmoid_())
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


def run_lstm(
    lstm: nn.LSTM, vectors: Tensor, keys: Tensor, start: State | None = None
) -> tuple[Tensor, Tensor]:
    """`vectors` (batch, length, size) to each hidden state and the last cell.

    Places with equal `keys` (batch, length) must hold the same vector, made in the same way.
    """
    if not vectors.is_cpu or working_dtype(vectors.device) != torch.float32:
        outputs, (_, cell) = lstm(vectors, start.for_lstm() if start else None)
        return outputs, cell[0]
    different, words = keys.unique(return_inverse=True)
    places = torch.empty_like(different).scatter_(0, words.flatten(), torch.arange(keys.numel()))
    w_input, w_hidden, b_input, b_hidden = lstm.parameters()
    table = F.linear(vectors.flatten(0, 1).index_select(0, places), w_input, b_input + b_hidden)
    first = start[:2] if start else (None, table.new_zeros(len(keys), lstm.hidden_size))
    outputs, cell = Recurrence.apply(table, words.T, w_hidden, *first)
    return outputs.transpose(0, 1), cell
