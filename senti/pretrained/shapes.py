"""A CPU compiles a kernel for each shape of a batch, so batches come in few shapes."""

from collections.abc import Sequence

import torch
from torch import Tensor


def round_up(count: int, unit: int) -> int:
    return count + -count % unit


def padded(rows: Sequence[list[int]], width: int, value: int, device: torch.device) -> Tensor:
    """(rows, width)."""
    return torch.tensor([row + [value] * (width - len(row)) for row in rows], device=device)
