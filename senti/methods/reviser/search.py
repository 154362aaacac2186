"""Finding a sentence's rewrite: propose, refuse what changes a fact, and let the critic choose."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from senti.data.sentences import OPPOSITE
from senti.methods.reviser.lessons import OPINIONS
from senti.methods.reviser.surface import facts, words
from senti.pretrained.engine import Engine

SURE = 0.7  # a rewrite with this confidence ends the search
TINY = 1e-3


class Attempt(NamedTuple):
    source: str
    text: str
    likelihood: float  # the log-probability of the text, given the source


class Rewrite(NamedTuple):
    text: str
    confidence: float


def log_odds(chance: float) -> float:
    return float(np.log((chance + TINY) / (1 - chance + TINY)))


def repeats(text: str) -> int:
    return sum(n - 1 for word, n in Counter(words(text.lower())).items() if len(word) > 3)


@dataclass
class Search:
    """Towards the label `to`. All texts here are single sentences in plain form."""

    engine: Engine
    ordinary: Collection[str]  # words that are no names
    calibration: Sequence[float]  # a weight for each column of `evidence`
    to: str
    known: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def prefix(self) -> str:
        return f"{OPPOSITE[self.to]} {self.to}"

    def read(self, texts: Iterable[str]) -> None:
        """The critic's probabilities go to `known`. The four opinions' add up to 1."""
        new = [text for text in dict.fromkeys(texts) if text not in self.known]
        for text, row in zip(new, self.engine.first_words(new, OPINIONS), strict=True):
            *opinions, wrong = row
            self.known[text] = dict(zip(OPINIONS, [*opinions / sum(opinions), wrong], strict=True))

    def to_turn(self, text: str) -> float:
        """The probability that `text` holds the opinion that has to go."""
        return self.known[text][OPPOSITE[self.to]] + self.known[text]["mixed"]

    def evidence(self, attempts: Sequence[Attempt]) -> np.ndarray:
        """What tells a good rewrite from a bad one (attempts, 8)."""
        self.read(text for attempt in attempts for text in attempt[:2])
        return np.array(
            [
                [
                    1,
                    log_odds(self.known[text][self.to]),
                    log_odds(self.known[text]["wrong"]),
                    log_odds(self.known[source]["wrong"]),  # a rewrite may keep a source's slips
                    log_odds(self.to_turn(source)),
                    likelihood,
                    np.log(len(words(source))),
                    float(repeats(text) > repeats(source)),
                ]
                for source, text, likelihood in attempts
            ]
        ).reshape(-1, 8)

    def confidences(self, attempts: Sequence[Attempt]) -> list[float]:
        return (1 / (1 + np.exp(-self.evidence(attempts) @ self.calibration))).tolist()

    def propose(self, starts: Sequence[Attempt], beams: int) -> list[Attempt]:
        """Rewrites of each start's text that change some word, but no fact."""
        proposals = self.engine.continuations([start.text for start in starts], self.prefix, beams)
        attempts = []
        for (source, _, so_far), texts in zip(starts, proposals, strict=True):
            unchanged, kept = words(source.lower()), facts(source, self.ordinary)
            for text, likelihood in texts.items():
                if (
                    words(text.lower()) not in ([], unchanged)
                    and facts(text, self.ordinary) == kept
                ):
                    attempts.append(Attempt(source, text, so_far + likelihood))
        return attempts

    def rewrites(self, sources: Sequence[str], beams: int) -> dict[str, Rewrite]:
        """Greedily; in doubt with beams; and a text that is only half turned goes in once more."""
        best = {source: Rewrite(source, 0) for source in sources}

        def doubted() -> list[Attempt]:
            return [Attempt(s, s, 0) for s, rewrite in best.items() if rewrite.confidence < SURE]

        def consider(attempts: Sequence[Attempt]) -> None:
            for attempt, confidence in zip(attempts, self.confidences(attempts), strict=True):
                if confidence > best[attempt.source].confidence:
                    best[attempt.source] = Rewrite(attempt.text, confidence)

        consider(self.propose(doubted(), 1))
        consider(attempts := self.propose(doubted(), beams))
        half_turned = {
            attempt.source: attempt
            for attempt in sorted(attempts, key=lambda attempt: attempt.likelihood)
            if best[attempt.source].confidence < SURE and self.to_turn(attempt.text) > 0.5
        }
        consider(self.propose(list(half_turned.values()), 2))
        return best
