"""What every generator offers. A method supplies `draw`, and the rest follows from it."""

import secrets
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from numbers import Integral

from senti.data.privacy import DATE, digest, has_contact
from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.training.model_file import Model

CHUNK = 2048
# Batches grow, so that a few samples come quickly, and are the first of many with the same seed.
FIRST_CHUNKS = (64, 128, 256, 512, 1024)
PATIENCE = 20_000  # samples in a row that are withheld, before giving up


class Generator(Model):
    seen: frozenset[int] = frozenset()  # a digest of each training sentence

    @abstractmethod
    def draw(
        self, label: int, seed: int, temperature: float, sizes: Iterable[int]
    ) -> Iterator[str]:
        """Samples of `self.labels[label]` that depend on the arguments alone, a batch a size."""

    def remember(self, sentences: Sequence[Sentence]) -> None:
        self.seen = frozenset(digest(sentence.text) for sentence in sentences)

    def is_fit(self, text: str) -> bool:
        return digest(text) not in self.seen and not has_contact(DATE.sub("~", text))

    def raw(
        self, label: str, seed: int | None, temperature: float, chunk: int | None = None
    ) -> Iterator[str]:
        """Unfiltered samples without end, as they are scored."""
        number = self.label_number(label)
        own_seed = secrets.randbits(64) if seed is None else int(seed) * len(self.labels) + number
        sizes = repeat(chunk) if chunk else chain(FIRST_CHUNKS, repeat(CHUNK))
        return self.draw(number, own_seed % 2**64, temperature, sizes)

    def stream(
        self, label: str, n: int, seed: int | None = None, temperature: float = 1.0
    ) -> Iterator[str]:
        """`n` samples in bounded memory, none a training sentence and none with contact details."""
        if not isinstance(n, Integral) or not isinstance(seed, Integral | None):
            raise SentiError("n and the seed must be whole numbers")
        if n < 0 or not 0.01 <= temperature <= 100:
            raise SentiError("n cannot be negative, and the temperature must be from 0.01 to 100")
        samples = self.raw(label, seed, temperature)
        for _ in range(n):
            if (text := next(filter(self.is_fit, islice(samples, PATIENCE)), None)) is None:
                raise SentiError(
                    f"the model only repeats its {label} training sentences; it needs more"
                )
            yield text

    def generate(
        self, label: str, n: int, seed: int | None = None, temperature: float = 1.0
    ) -> list[str]:
        """`n` sentences of `label`. With the same seed, a larger `n` gives the same ones first."""
        return list(self.stream(label, n, seed, temperature))
