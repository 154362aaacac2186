"""What a generator minimises, given log G and the penalty V of each token that it chose.

All three tensors are (batch, length). Each loss is summed over tokens and averaged over sentences.
"""

from collections.abc import Callable

from torch import Tensor

Objective = Callable[[Tensor, Tensor, Tensor], Tensor]


def literal_penalty(log_g: Tensor, penalty: Tensor, mask: Tensor) -> Tensor:
    """SentiGAN's Eq. 1 and 2 as printed: Σ G · V. On samples it flattens the distribution."""
    return (log_g.exp() * penalty * mask).sum(1).mean()


def log_penalty(log_g: Tensor, penalty: Tensor, mask: Tensor) -> Tensor:
    """Σ log G · (V − mean V), whose gradient is that of the expected penalty."""
    centred = penalty - (penalty * mask).sum() / mask.sum()
    return (log_g * centred * mask).sum(1).mean()


def reward(log_g: Tensor, penalty: Tensor, mask: Tensor) -> Tensor:
    """SeqGAN's: maximise Σ log G · D, where D = 1 − V."""
    return -(log_g * (1 - penalty) * mask).sum(1).mean()
