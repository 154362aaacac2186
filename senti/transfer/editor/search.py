"""Making the best edit again and again, until none gains more than it costs."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.transfer.editor.critic import Critic
from senti.transfer.editor.proposals import LONGEST, Edits, Proposer
from senti.wordlevel.language import END

NEW = -1  # the origin of a word that an edit wrote
SMALLEST_GAIN = 0.01
CLEAR_LEAN = 1.5  # from here on, a word holds an opinion
USUAL_LENGTH = 10  # in a longer sentence, a clause counts as it would in one of this length


class Versions(NamedTuple):
    tokens: Tensor  # (versions, length)
    origins: Tensor  # (versions, length): each token's place in the input, or NEW

    def take(self, rows: Tensor) -> "Versions":
        width = int((self.tokens[rows] != END).any(0).sum())
        return Versions(self.tokens[rows, :width], self.origins[rows, :width])

    def stutters(self) -> Tensor:
        """How often a word follows itself (versions,)."""
        return ((self.tokens[:, 1:] == self.tokens[:, :-1]) & (self.tokens[:, 1:] != END)).sum(1)

    def pairs(self) -> list[list[tuple[int, int]]]:
        rows = zip(self.tokens.tolist(), self.origins.tolist(), strict=True)
        return [[pair for pair in zip(*row, strict=True) if pair[0] != END] for row in rows]


def apply(versions: Versions, edits: Edits) -> Versions:
    """Every edit of every version: (versions × edits) new ones."""
    count, width = edits.start.shape[1], versions.tokens.shape[1]
    start, stop, words = edits.start.view(-1, 1), edits.stop.view(-1, 1), edits.words.flatten(0, 1)
    tokens, origins = (F.pad(part, (0, 1)).repeat_interleave(count, 0) for part in versions)
    places = torch.arange(width + LONGEST, device=tokens.device)
    after = start + (words != END).sum(1, keepdim=True)
    old = torch.where(places < start, places, places - after + stop).clamp(0, width)
    new, written = (places >= start) & (places < after), (places - start).clamp(0, LONGEST - 1)
    return Versions(
        torch.where(new, words.gather(1, written), tokens.gather(1, old)),
        torch.where(new, NEW, origins.gather(1, old)),
    )


class Search:
    def __init__(self, proposer: Proposer, critic: Critic) -> None:
        self.proposer, self.critic = proposer, critic
        self.settings, self.label = proposer.settings, proposer.label

    def shortfall(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """How far each row is from having the label in every clause; `lengths` are the inputs'."""
        settings, real = self.settings, tokens != END
        lean = self.proposer.lean[tokens] * real
        # Counted words are a second opinion, which an edit that fools the critic does not fool.
        odds = [*self.critic.odds(tokens, self.label), lean.sum(1)]
        clauses, phrases, whole, words = (F.softplus(settings.margin - x) for x in odds)
        clauses = (clauses * real).sum(1) / real.sum(1) * (lengths / USUAL_LENGTH).clamp(min=1)
        return (
            settings.clause_weight * clauses
            + settings.phrase_weight * (phrases * (-lean - CLEAR_LEAN).relu()).sum(1)
            + settings.sentence_weight * whole
            + settings.words_weight * words
        )

    def __call__(self, tokens: Tensor) -> list[list[tuple[int, int]]]:
        """For each sentence (sentences, length), its edited tokens with their origins."""
        rows, lengths = torch.arange(len(tokens)).to(tokens), (tokens != END).sum(1)
        current = Versions(tokens, torch.arange(tokens.shape[1]).to(tokens).expand_as(tokens))
        results, before = dict(enumerate(current.pairs())), self.shortfall(tokens, lengths)
        while len(rows):
            edits = self.proposer(current.tokens, current.origins != NEW)
            edited, most = apply(current, edits), before[:, None] + edits.score
            # The critic need not read an edit that costs more than there is left to gain.
            hopeful = (most > 0) & (edited.tokens[:, 0] != END).view_as(most)
            # Saying an opinion word twice would please the judges, and no reader.
            hopeful &= edited.stutters().view_as(most) <= current.stutters()[:, None]
            after = torch.full_like(most, torch.inf)
            if hopeful.any():
                asked = edited.take(hopeful.flatten()).tokens
                after[hopeful] = self.shortfall(asked, lengths[rows][hopeful.nonzero()[:, 0]])
            gains, best = (most - after).max(1)
            improved = (gains > SMALLEST_GAIN).nonzero()[:, 0]
            chosen = improved * most.shape[1] + best[improved]
            rows, current, before = rows[improved], edited.take(chosen), after.flatten()[chosen]
            results.update(zip(rows.tolist(), current.pairs(), strict=True))
        return list(results.values())
