"""The LSTM that writes a sentence from a starting state."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.training.devices import rows_covering
from senti.wordlevel.dropout import Dropout
from senti.wordlevel.language import END, Language
from senti.wordlevel.softmax import TwoLevelSoftmax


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
        self.embedding = nn.Embedding(words, embedding_size)
        self.embedding.weight.data.mul_(embedding_std)
        self.lstm = nn.LSTM(embedding_size + context_size, hidden_size, batch_first=True)
        self.dropout = Dropout(dropout)
        shared = self.embedding.weight if tied else None
        self.output = TwoLevelSoftmax(words, hidden_size, head_size, shared)

    def read(self, vectors: Tensor, state: State) -> tuple[Tensor, State]:
        """Inputs (batch, length, embedding_size) to each hidden state, and the last state."""
        if state.context.shape[1]:
            context = state.context[:, None].expand(-1, vectors.shape[1], -1)
            vectors = torch.cat([vectors, context], 2)
        start = state.hidden[None].contiguous(), state.cell[None].contiguous()
        outputs, (hidden, cell) = self.lstm(vectors, start)
        return outputs, State(hidden[0], cell[0], state.context)

    def nll(
        self, tokens: Tensor, state: State, inputs: Tensor | None = None, banned: int | None = None
    ) -> Tensor:
        """-log p of each token given those before it (batch, length), and zero after the end."""
        inputs = shifted(tokens) if inputs is None else inputs
        outputs, _ = self.read(self.dropout(self.embedding(inputs)), state)
        return self.nll_from(outputs, tokens, banned)

    def nll_from(self, outputs: Tensor, tokens: Tensor, banned: int | None = None) -> Tensor:
        mask = chosen(tokens)
        rows = rows_covering(mask.flatten())
        hidden = self.dropout(outputs.flatten(0, 1).index_select(0, rows))
        losses = self.output.nll(hidden, tokens.flatten()[rows], banned)
        return losses.new_zeros(tokens.numel()).index_copy(0, rows, losses).view_as(tokens) * mask

    def sentence_nll(self, tokens: Tensor, state: State) -> Tensor:
        """-log p of each sentence with its end (batch,)."""
        return self.nll(with_end(tokens, self.max_tokens), state).sum(1)
