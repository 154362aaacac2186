"""The reviser: a pretrained encoder-decoder with an adapter, which rewrites and checks itself.

Using one needs no torch. docs/methods/reviser.md explains the design.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import regex

from senti.data.sentences import SIDES
from senti.data.text import is_english, sentence_spans
from senti.methods.reviser.search import Rewrite, Search
from senti.methods.reviser.settings import Settings
from senti.methods.reviser.surface import TAG, Surface, with_faces, words
from senti.pretrained.bases import Base
from senti.pretrained.engine import Engine, compiled
from senti.rewriting import Revision, Rewriter
from senti.training.model_file import Header, Tensors

if TYPE_CHECKING:
    from senti.training.trainer import Data, Trainer

LONGEST = 300  # characters that the network reads at once
PART = regex.compile(  # as much as fits and ends with the sentence, or at a mark, or at a space
    rf"\S.{{0,{LONGEST - 2}}}(?:$|[,;:.!?](?=\s))|\S.{{0,{LONGEST - 1}}}(?!\S)|\S{{1,2000}}"
)


class Piece(NamedTuple):
    start: int
    stop: int
    surface: Surface


def pieces(text: str) -> Iterator[Piece]:
    """The sentences that hold a word or a rating. A long run-on comes in parts."""
    # No sentence ends inside a tag.
    masked = TAG.sub(lambda tag: regex.sub(r"[.!?]", "_", tag[0]), text)
    for start, stop in sentence_spans(masked):
        for part in PART.finditer(text, start, stop):
            surface = Surface(part[0])
            if regex.search(r"\p{L}|\d/\d", surface.plain):
                yield Piece(part.start(), part.end(), surface)


@dataclass
class Reviser(Rewriter):
    settings: Settings
    base: Base
    weights: Tensors
    ordinary: frozenset[str]  # words that are English and no names
    shortlist: list[int]  # the subwords that it may write, beside those of its input
    calibration: list[float]
    labels: list[str] = field(default_factory=lambda: list(SIDES))  # the corpus's names for SIDES
    device: str = "cpu"

    def saved(self) -> tuple[Header, Tensors]:
        header = {
            "model": self.settings.model_dump(),
            "base": {"name": self.base.name, "revision": self.base.revision},
            "ordinary": sorted(self.ordinary),
            "calibration": self.calibration,
            "labels": self.labels,
        }
        return header, self.weights | {"shortlist": np.array(self.shortlist, np.int32)}

    @classmethod
    def rebuild(cls, header: Header, tensors: Tensors, device: str) -> Self:
        settings, base = Settings(**header["model"]), Base(**header["base"])
        weights = {name: tensor for name, tensor in tensors.items() if name != "shortlist"}
        vocabulary = frozenset(header["ordinary"]), tensors["shortlist"].tolist()
        return cls(
            settings, base, weights, *vocabulary, header["calibration"], header["labels"], device
        )

    @cached_property
    def engine(self) -> Engine:
        return Engine(
            compiled(self.base, self.settings.rank, self.weights, self.shortlist), self.device
        )

    def search(self, to: str) -> Search:
        return Search(self.engine, self.ordinary, self.calibration, to)

    def opinions(self, sentences: Sequence[str]) -> list[dict[str, float]]:
        """For each sentence, the critic's probability of each of `lessons.OPINIONS`."""
        search, plain = self.search(SIDES[0]), [Surface(s).plain[:LONGEST] for s in sentences]
        search.read(plain)
        return [search.known[sentence] for sentence in plain]

    def can_read(self, sentences: Sequence[str]) -> bool:
        """The language identifier errs on short texts, so familiar words settle it first."""
        if any(len(sentence) > LONGEST for sentence in sentences):
            return False
        text = " ".join(sentences)
        tokens = [word for word in words(text) if word[0].isalpha()]
        strange = [word for word in tokens if word.lower() not in self.ordinary]
        return not strange or len(strange) < len(tokens) / 3 or is_english(text)

    def revise_chunk(self, texts: Sequence[str], label: int) -> list[Revision]:
        search, parts = self.search(SIDES[label]), [list(pieces(text)) for text in texts]
        plain = [[piece.surface.plain for piece in own] for own in parts]
        readable = list(map(self.can_read, plain))
        sentences = [sentence for own in compress(plain, readable) for sentence in own]
        search.read(sentences)
        opposed = [sentence for sentence in sentences if search.to_turn(sentence) > 0.5]
        rewrites = search.rewrites(opposed, self.settings.beams)
        return [
            self.revision(text, own, search, rewrites)
            if read
            else Revision(text, text, "unsure", 0.0)
            for text, own, read in zip(texts, parts, readable, strict=True)
        ]

    def revision(
        self, text: str, parts: Sequence[Piece], search: Search, rewrites: dict[str, Rewrite]
    ) -> Revision:
        """A text is turned whole or not at all, since half a turn would contradict itself."""
        chances, edits, position = [], [], 0
        for start, stop, surface in parts:
            as_it_is = 1 - search.to_turn(surface.plain)
            rewrite = rewrites.get(surface.plain, Rewrite(surface.plain, 0))
            chances.append(max(as_it_is, rewrite.confidence))
            if rewrite.confidence > as_it_is:
                edits += [text[position:start], surface.edited(rewrite.text)]
                position = stop
        confidence = round(float(math.prod(chances)), 3)
        if min(chances, default=1) < self.settings.least_confidence:
            return Revision(text, text, "unsure", confidence)
        if edits:
            turned = with_faces("".join(edits) + text[position:], search.to)
            return Revision(text, turned, "rewritten", confidence)
        opinions = (search.known[piece.surface.plain] for piece in parts)
        has_label = any(opinion[search.to] > opinion["neutral"] for opinion in opinions)
        return Revision(text, text, "already" if has_label else "neutral", confidence)


def train(settings: Settings, data: "Data", trainer: "Trainer") -> Reviser:
    from senti.methods.reviser import training  # which brings torch

    return training.train(settings, data, trainer)
