"""What every generator offers. A method supplies `draw`, and the rest follows from it."""

import secrets
import sys
from abc import abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from numbers import Integral
from typing import ClassVar, NamedTuple

import regex

from senti.data.privacy import DATE, details, digest, has_contact
from senti.data.sentences import Sentence
from senti.data.text import UNSPACED
from senti.errors import SentiError
from senti.training.model_file import Model

CHUNK = 2048
# Batches grow, so that a few samples come quickly, and are the first of many with the same seed.
FIRST_CHUNKS = (64, 128, 256, 512, 1024)
LONGEST_WISH = 200  # characters of a topic or a prefix
ENDING = regex.compile(r"(?<=\w{4})(?:ies|ing|e[sd]?|y)$|(?<=\w\w[^s])s$")
UNSPACED_LETTER = regex.compile(f"[{UNSPACED}]")


class Wish(NamedTuple):
    """What is asked of the samples."""

    label: int
    temperature: float = 1.0
    about: str = ""
    prefix: str = ""

    def is_met_by(self, text: str) -> bool:
        """A topic's words must all be there, but for endings: `batteries` meets `battery`."""
        folded = text.casefold()
        missing = stems(self.about) - stems(text) if self.about else set()
        is_on_topic = all(UNSPACED_LETTER.match(stem) and stem in folded for stem in missing)
        return is_on_topic and folded.startswith(self.prefix.casefold())


class Exhausted(SentiError):
    """A generator finds hardly any more texts."""


def words(text: str) -> list[str]:
    return regex.findall(r"\w+", text.casefold())


def stems(text: str) -> set[str]:
    return {ENDING.sub("", word) for word in words(text)}


def has_detail(text: str) -> bool:
    """A phone number, an address, a link or the like, be it learned or made up."""
    return has_contact(DATE.sub("~", text)) or any(details(text))


class Generator(Model):
    seen: frozenset[int] = frozenset()  # a digest of each training text
    # It gives up once the last so many batches have brought fewer texts than this, in all.
    patience: ClassVar[tuple[int, int]] = 14, 1

    @abstractmethod
    def draw(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        """A batch of samples for each size, which depend on the arguments alone.

        A method may ignore the wish's topic and prefix: samples that miss them are withheld.
        """

    def remember(self, sentences: Sequence[Sentence]) -> None:
        self.seen = frozenset(digest(sentence.text) for sentence in sentences)

    def checked(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        """As `draw`, without the samples that the method's own checks doubt."""
        return self.draw(wish, seed, sizes)

    def own_seed(self, seed: int | None, label: int) -> int:
        return (
            secrets.randbits(64) if seed is None else (int(seed) * len(self.labels) + label) % 2**64
        )

    def raw(self, label: str, seed: int | None, temperature: float, chunk: int) -> Iterator[str]:
        """Unfiltered samples without end, as they are scored."""
        wish = Wish(self.label_number(label), temperature)
        return chain.from_iterable(self.draw(wish, self.own_seed(seed, wish.label), repeat(chunk)))

    def filtered(self, wish: Wish, seed: int | None) -> Iterator[str]:
        (batches, fewest), sizes = self.patience, chain(FIRST_CHUNKS, repeat(CHUNK))
        given, counts = set[int](), deque([0], batches + 1)
        for batch in self.checked(wish, self.own_seed(seed, wish.label), sizes):
            for text in filter(wish.is_met_by, batch):
                key = digest(text)
                if key not in given and key not in self.seen and not has_detail(text):
                    given.add(key)
                    yield text
            counts.append(len(given))
            if len(counts) > batches and counts[-1] - counts[0] < fewest:
                warmth = "a lower" if wish.temperature > 1 else "a higher"
                advice = "another topic or prefix" if wish.about or wish.prefix else "more data"
                raise Exhausted(
                    f"after {len(given):,} texts, the model finds no more that are new, sound and "
                    f"{self.labels[wish.label]}; try {warmth} temperature or {advice}"
                )

    def stream(
        self,
        label: str,
        n: int,
        seed: int | None = None,
        temperature: float = 1.0,
        *,
        about: str | None = None,
        prefix: str | None = None,
    ) -> Iterator[str]:
        """`n` different texts, none a training text and none with contact details."""
        if not isinstance(n, Integral) or not isinstance(seed, Integral | None):
            raise SentiError("n and the seed must be whole numbers")
        if n < 0 or not 0.01 <= temperature <= 100:
            raise SentiError("n cannot be negative, and the temperature must be from 0.01 to 100")
        wish = Wish(self.label_number(label), temperature, tidied(about), tidied(prefix))
        if wish.about and not words(wish.about):
            raise SentiError("a topic must have a word")
        return islice(self.filtered(wish, seed), min(n, sys.maxsize))

    def generate(
        self,
        label: str,
        n: int,
        seed: int | None = None,
        temperature: float = 1.0,
        *,
        about: str | None = None,
        prefix: str | None = None,
    ) -> list[str]:
        """`n` texts of `label`. With the same seed, a larger `n` gives the same ones first."""
        return list(self.stream(label, n, seed, temperature, about=about, prefix=prefix))


def tidied(wanted: str | None) -> str:
    if not isinstance(wanted, str | None) or len(wanted or "") > LONGEST_WISH:
        raise SentiError(f"a topic or a prefix must be a text of at most {LONGEST_WISH} characters")
    if has_detail(wanted or ""):
        raise SentiError("a topic or a prefix cannot hold an address, a link or a long number")
    return " ".join((wanted or "").split())
