"""Dropout from random bytes. On some CPUs, torch's own costs a tenth of a training step."""

import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    def __init__(self, share: float) -> None:
        super().__init__()
        self.dropped = min(round(256 * share), 255)  # of a byte's values

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.dropped:
            return values
        words = torch.empty(-(-values.numel() // 8), dtype=torch.long, device=values.device)
        noise = words.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
        return values * (noise >= self.dropped).to(values.dtype).mul_(256 / (256 - self.dropped))
