"""A beam search over edits, which stops when no edit gains more than it costs."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.corpus.language import END
from senti.transfer.editor.critic import Critic, log_odds
from senti.transfer.editor.proposals import LONGEST, Edits, Proposer

NEW = -1  # the origin of a word that an edit wrote
USUAL_LENGTH = 10  # in a longer sentence, a clause counts as it would in one of this length


class Versions(NamedTuple):
    tokens: Tensor  # (versions, length)
    origins: Tensor  # (versions, length): each token's place in the input, or NEW
    sentence: Tensor  # (versions,): the input's row
    score: Tensor  # (versions,): of the edits so far

    def take(self, rows: Tensor) -> "Versions":
        tokens, origins, sentence, score = (part[rows] for part in self)
        width = int((tokens != END).sum(1).max()) if len(tokens) else 0
        return Versions(tokens[:, :width], origins[:, :width], sentence, score)


def apply(versions: Versions, edits: Edits) -> Versions:
    """Every edit of every version: (versions × edits) new ones."""
    count, width = edits.start.shape[1], versions.tokens.shape[1]
    start, stop, words, score, _ = (part.flatten(0, 1) for part in edits)
    tokens, origins, sentence, before = (part.repeat_interleave(count, 0) for part in versions)
    place = torch.arange(width + LONGEST, device=tokens.device) - start[:, None]
    written = (words != END).sum(1, keepdim=True)
    old = torch.where(place < 0, place + start[:, None], place - written + stop[:, None])
    old, new = old.clamp(0, width), (place >= 0) & (place < written)
    return Versions(
        torch.where(
            new, words.gather(1, place.clamp(0, LONGEST - 1)), F.pad(tokens, (0, 1)).gather(1, old)
        ),
        torch.where(new, NEW, F.pad(origins, (0, 1)).gather(1, old)),
        sentence,
        before + score,
    )


def best_of_each(groups: Tensor, values: Tensor, count: int) -> Tensor:
    """The rows of each group's `count` highest values."""
    order = values.argsort(descending=True, stable=True)
    order = order[groups[order].argsort(stable=True)]
    ranks = torch.arange(len(order)).to(order) - torch.searchsorted(groups[order], groups[order])
    return order[ranks < count]


class Search:
    def __init__(self, proposer: Proposer, critic: Critic) -> None:
        self.proposer, self.critic = proposer, critic
        self.settings, self.label = proposer.settings, proposer.label

    def shortfall(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """How far each row is from having the label in every clause; `lengths` are the inputs'."""
        settings, real = self.settings, tokens != END
        clauses, whole = (
            F.softplus(settings.margin - log_odds(x, self.label)) for x in self.critic(tokens)
        )
        clauses = (clauses * real).sum(1) / real.sum(1) * (lengths / USUAL_LENGTH).clamp(min=1)
        # Counted words are a second opinion, which an edit that fools the critic does not fool.
        words = F.softplus(settings.margin - (self.proposer.lean[tokens] * real).sum(1))
        return settings.clause_weight * clauses + settings.sentence_weight * whole + settings.words_weight * words

    def __call__(self, tokens: Tensor) -> list[list[tuple[int, int]]]:
        """For each sentence (sentences, length), its edited tokens with their origins."""
        rows, lengths = torch.arange(len(tokens)).to(tokens), (tokens != END).sum(1)
        origins = torch.arange(tokens.shape[1]).to(tokens).expand_as(tokens)
        beam = Versions(tokens, origins, rows, torch.zeros(len(rows), device=rows.device))
        values = -self.shortfall(tokens, lengths)
        best, results = values.clone(), dict(enumerate(self.pairs(beam)))
        while len(values):
            edits = self.proposer(beam.tokens, beam.origins != NEW)
            before, beam = values.repeat_interleave(edits.score.shape[1]), apply(beam, edits)
            # An edit only ever costs, so a version that has spent more than the best is done.
            hopeful = (beam.score > best[beam.sentence]) & (beam.tokens[:, 0] != END)
            if not hopeful.any():
                break
            before, beam = before[hopeful], beam.take(hopeful)
            values = beam.score - self.shortfall(beam.tokens, lengths[beam.sentence])
            kept = best_of_each(beam.sentence, values, self.settings.beam)
            kept = kept[values[kept] > before[kept]]
            beam, values = beam.take(kept), values[kept]
            for row, value, pairs in zip(
                beam.sentence.tolist(), values.tolist(), self.pairs(beam), strict=True
            ):
                if value > best[row]:
                    best[row], results[row] = value, pairs
            going = beam.score - self.settings.edit_cost > best[beam.sentence]
            beam, values = beam.take(going), values[going]
        return list(results.values())

    @staticmethod
    def pairs(versions: Versions) -> list[list[tuple[int, int]]]:
        rows = zip(versions.tokens.tolist(), versions.origins.tolist(), strict=True)
        return [[pair for pair in zip(*row, strict=True) if pair[0] != END] for row in rows]
