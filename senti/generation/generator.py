"""What every generator offers."""

from collections.abc import Iterator

import torch
from torch import Tensor

from senti.errors import SentiError
from senti.nn.decoder import Decoder, State
from senti.nn.decoding import decode
from senti.nn.model import TextModel

CHUNK = 2048


class Generator(TextModel):
    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        """The decoder for `label`, and `count` starting states drawn from noise."""
        raise NotImplementedError

    @torch.no_grad()
    def sample(self, label: int, count: int, temperature: float = 1.0) -> Tensor:
        """Tokens (count, max_tokens)."""
        return decode(*self.start(label, count), temperature)

    def stream(
        self, label: str, n: int, seed: int | None = None, temperature: float = 1.0
    ) -> Iterator[str]:
        """Any number of raw samples in bounded memory, leaving torch's own generator alone."""
        number = self.language.label_number(label)
        if n < 0 or temperature <= 0:
            raise SentiError("n cannot be negative, and the temperature must be above zero")
        seeds = torch.Generator()
        seeds.manual_seed(seeds.seed() if seed is None else (seed * len(self.language.labels) + number) % 2**64)
        for first in range(0, n, CHUNK):
            with torch.random.fork_rng([self.device] if self.device.type == "cuda" else []):
                torch.manual_seed(int(torch.randint(2**62, (), generator=seeds)))
                tokens = self.sample(number, min(CHUNK, n - first), temperature)
            yield from map(self.language.decode, tokens.tolist())

    def generate(
        self, label: str, n: int, seed: int | None = None, temperature: float = 1.0
    ) -> list[str]:
        """`n` sentences of `label`. The same seed gives the same sentences."""
        return list(self.stream(label, n, seed, temperature))
