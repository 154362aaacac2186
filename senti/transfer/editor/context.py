"""What lies to the left and to the right of each place in a sentence."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.wordlevel.dropout import Dropout
from senti.wordlevel.language import END


def pick(values: Tensor, places: Tensor) -> Tensor:
    """From `values` (batch, length, size), the vectors at `places` (batch, any)."""
    return values.gather(1, places[..., None].expand(-1, -1, values.shape[2]))


class Context(nn.Module):
    def __init__(self, words: int, embedding_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, embedding_size)
        self.embedding.weight.data.mul_(0.2)
        self.dropout = Dropout(dropout)
        self.rightward = nn.GRU(embedding_size, size, batch_first=True)
        self.leftward = nn.GRU(embedding_size, size, batch_first=True)

    def read(self, gru: nn.GRU, tokens: Tensor) -> Tensor:
        return gru(self.dropout(self.embedding(F.pad(tokens, (1, 0), value=END))))[0]

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens (batch, length) to two tensors (batch, length + 1, size), whatever the padding.

        At place i, the first has read the tokens before i, and the second those from i on.
        """
        places = torch.arange(tokens.shape[1] + 1, device=tokens.device)
        remaining = ((tokens != END).sum(1, keepdim=True) - places).clamp(min=0)
        backwards = self.read(self.leftward, tokens.gather(1, remaining[:, 1:]))
        return self.read(self.rightward, tokens), pick(backwards, remaining)

    def extend(self, left: Tensor, words: Tensor) -> Tensor:
        """Left contexts (rows, size) after one more word each."""
        return self.rightward(self.embedding(words)[:, None], left[None])[1][0]
