"""What every generator offers."""

from collections.abc import Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.errors import SentiError
from senti.nn.decoder import Decoder, State, chosen, shifted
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

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        """Values to average over held-out sentences: here, the NLL of each token."""
        decoder, state = self.start(label, len(tokens))
        hidden, mask = decoder.read(decoder.embedding(shifted(tokens)), state)[0], chosen(tokens)
        logits = decoder.output(hidden[mask]) / temperature
        return {"held_out_nll": F.cross_entropy(logits, tokens[mask], reduction="none")}

    def keep_samples(self, kept: dict[str, Tensor], count: int) -> None:
        """Add a point to the learning curve, without disturbing the random numbers of training."""
        if count:
            with torch.random.fork_rng([self.device] if self.device.type == "cuda" else []):
                kept[f"{len(kept):05}"] = self.sample(0, count).int().cpu()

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
