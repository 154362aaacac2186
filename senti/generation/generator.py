"""What every generator offers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.data.privacy import digest, has_contact
from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.wordlevel.decoder import Decoder, State, chosen, shifted
from senti.wordlevel.decoding import decode
from senti.wordlevel.language import Language
from senti.wordlevel.model import TextModel
from senti.wordlevel.tokeniser import STRAY_NEGATION

CHUNK = 2048
PATIENCE = 20_000  # samples in a row that are withheld, before giving up


def make_room(model: "Generator", state: dict[str, Tensor], prefix: str, *_: object) -> None:
    model.seen = torch.empty_like(state[f"{prefix}seen"], device=model.device)


class Generator(TextModel):
    seen: Tensor  # a digest of each training sentence

    def __init__(self, language: Language, settings: Any) -> None:
        super().__init__(language, settings)
        self.register_buffer("seen", torch.zeros(0, dtype=torch.long))
        self.register_load_state_dict_pre_hook(make_room)

    def remember(self, sentences: Sequence[Sentence]) -> None:
        self.seen = self.seen.new_tensor(sorted({digest(sentence.text) for sentence in sentences}))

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

    def raw(
        self, label: str, seed: int | None, temperature: float, chunk: int = CHUNK
    ) -> Iterator[str]:
        """Unfiltered samples without end, leaving torch's own generator alone."""
        number, seeds = self.language.label_number(label), torch.Generator()
        seeds.manual_seed(
            seeds.seed() if seed is None else (seed * len(self.language.labels) + number) % 2**64
        )
        while True:
            with torch.random.fork_rng([self.device] if self.device.type == "cuda" else []):
                torch.manual_seed(int(torch.randint(2**62, (), generator=seeds)))
                tokens = self.sample(number, chunk, temperature)
            yield from map(self.language.decode, tokens.tolist())

    def stream(
        self, label: str, n: int, seed: int | None = None, temperature: float = 1.0
    ) -> Iterator[str]:
        """`n` samples in bounded memory, none a training sentence and none with contact details."""
        self.language.label_number(label)
        if n < 0 or not 0.01 <= temperature <= 100:
            raise SentiError("n cannot be negative, and the temperature must be from 0.01 to 100")
        samples = self.raw(label, seed, temperature, min(max(n, 64), CHUNK))
        seen = set(self.seen.tolist())

        def is_fit(text: str) -> bool:
            return not (digest(text) in seen or has_contact(text) or STRAY_NEGATION.search(text))

        for _ in range(n):
            if (text := next(filter(is_fit, islice(samples, PATIENCE)), None)) is None:
                raise SentiError(
                    f"the model only repeats its {label} training sentences; it needs more"
                )
            yield text

    def generate(
        self, label: str, n: int, seed: int | None = None, temperature: float = 1.0
    ) -> list[str]:
        """`n` sentences of `label`. The same seed gives the same sentences."""
        return list(self.stream(label, n, seed, temperature))
