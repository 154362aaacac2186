"""The sentiment memories (Section 3.2)."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.01


def write(memory: Tensor, emotion: Tensor) -> Tensor:
    """What a batch's emotion vectors s (batch, e) add to a memory M (e, γ)."""
    weights = (emotion @ memory).softmax(1)  # Eq. 4
    return emotion.T @ weights  # Eq. 5: s ⊗ w, summed over the batch


def read(memory: Tensor, context: Tensor) -> Tensor:
    """The sentiment m (batch, e) that a memory holds for each context vector (batch, e)."""
    weights = (context @ memory).softmax(1)  # Eq. 7
    return weights @ memory.T  # Eq. 8


class Memories(nn.Module):
    """One memory for each label.

    A batch's write lasts for its own forward pass, since a lasting sum would grow without bound.
    A rewrite must not depend on its batch-mates, so it reads the running mean of past writes.
    """

    usual_write: Tensor

    def __init__(self, labels: int, embedding_size: int, columns: int) -> None:
        super().__init__()
        self.matrices = nn.Parameter(0.1 * torch.randn(labels, embedding_size, columns))
        self.register_buffer("usual_write", torch.zeros_like(self.matrices))

    def forward(self, emotion: Tensor, context: Tensor, label: int) -> Tensor:
        memory = self.matrices[label]
        if not self.training:
            return read(memory + self.usual_write[label], context)
        written = write(memory, emotion)
        self.usual_write[label].lerp_(written.detach().float(), MOMENTUM)
        return read(memory + written, context)
