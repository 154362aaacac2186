"""Propose single edits, and make the best again and again until none gains more than it costs."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.methods.editor.networks import HOLE_SIZES, Critic, Filler, Lexicon, Settings, pick
from senti.wordlevel.language import END, UNKNOWN

LONGEST = len(HOLE_SIZES) - 1  # words that one edit removes, and words that it writes
STRONG_LEAN = 3.0  # no word counts for more
WORDS_A_HOLE = 6
NEW = -1  # the origin of a word that an edit wrote
SMALLEST_GAIN = 0.01
CLEAR_LEAN = 1.5  # from here on, a word holds an opinion
USUAL_LENGTH = 10  # in a longer sentence, a clause counts as it would in one of this length


class Edits(NamedTuple):
    """Each part is (sentences, edits); `words` has one more axis of LONGEST, padded with END."""

    start: Tensor
    stop: Tensor
    words: Tensor
    score: Tensor  # how well the words fit, less what the edit costs
    promise: Tensor  # a cheap guess at what the critic will add

    def take(self, columns: Tensor) -> "Edits":
        rows = torch.arange(len(columns), device=columns.device)[:, None]
        return Edits(*(part[rows, columns] for part in self))

    def best(self, count: int) -> Tensor:
        return (self.score + self.promise).topk(min(count, self.score.shape[1])).indices


def span_sums(values: Tensor, start: Tensor, stop: Tensor) -> Tensor:
    """Sums of `values` (sentences, length, size) over spans (sentences, spans)."""
    sums = F.pad(values.cumsum(1), (0, 0, 1, 0))
    return pick(sums, stop) - pick(sums, start)


class Proposer:
    def __init__(self, filler: Filler, lexicon: Lexicon, settings: Settings, label: int) -> None:
        self.filler, self.lexicon, self.settings, self.label = filler, lexicon, settings, label
        self.lean = lean = lexicon.lean[label].clamp(-STRONG_LEAN, STRONG_LEAN)
        self.promise = settings.lean_weight * lean
        content = lexicon.surprisal * (1 + lean.clamp(max=0) / STRONG_LEAN)
        self.cost = settings.removal_cost + settings.content_cost * content
        # Opposites share their contexts, so their vectors are close.
        vectors = filler.context.embedding.weight
        self.meanings = F.normalize(vectors - vectors[: filler.choices].mean(0), dim=1)
        self.meanings[END] = 0  # so that padding adds nothing to a sum

    def holes(self, tokens: Tensor, free: Tensor) -> Edits:
        """Every span of up to LONGEST `free` tokens, the empty ones included."""
        places = torch.arange(tokens.shape[1] + 1, device=tokens.device)
        sizes = torch.arange(LONGEST + 1, device=tokens.device)
        spans = torch.cartesian_prod(places, sizes).cumsum(1)  # a start and a size give a stop
        start, stop = (x.expand(len(tokens), -1) for x in spans[spans[:, 1] < len(places)].T)
        values = torch.stack([self.cost[tokens], self.promise[tokens], ~free], 2)
        cost, promise, fixed = span_sums(values, start, stop).unbind(2)
        possible = (fixed < 0.5) & (stop <= (tokens != END).sum(1, keepdim=True))
        # Nothing comes between the parts of a name or a price.
        joined = F.pad((tokens[:, 1:] == UNKNOWN) & ~self.lexicon.editable[tokens[:, :-1]], (1, 1))
        possible &= ~joined.gather(1, start)
        score = torch.where(possible, -cost - self.settings.edit_cost, -torch.inf)
        return Edits(start, stop, tokens.new_full((*start.shape, LONGEST), END), score, -promise)

    def __call__(self, tokens: Tensor, original: Tensor) -> Edits:
        """The best edits of `tokens` (sentences, length) that remove only `original` words."""
        settings, choices = self.settings, self.filler.choices
        edits = self.holes(tokens, original & self.lexicon.editable[tokens])
        lefts, rights = self.filler.context(tokens)
        left, finished = pick(lefts, edits.start), []
        for written in range(LONGEST + 1):
            right = pick(rights, edits.stop).flatten(0, 1)
            log_p = self.filler(left.flatten(0, 1), right, tokens.new_tensor([self.label]))
            log_p = log_p.unflatten(0, left.shape[:2])
            finished.append(self.close(edits, log_p[..., END], tokens))
            if written == LONGEST:
                break
            guide = self.promise[:choices].masked_fill(~self.lexicon.editable[:choices], -torch.inf)
            gains, words = (log_p + guide).topk(min(WORDS_A_HOLE, choices))
            parents = torch.arange(words.shape[1]).to(words).repeat_interleave(words.shape[2])
            longer = edits.take(parents.expand(len(tokens), -1))
            longer.words[..., written] = words.flatten(1)
            longer.score.add_((gains - self.promise[words]).flatten(1))
            longer.promise.add_(self.promise[words].flatten(1))
            likely = longer._replace(score=longer.score + self.likeness(longer, tokens))
            kept = likely.best(settings.holes // 2**written)  # longer edits get fewer tries
            edits = longer.take(kept)
            left = pick(left, parents[kept]).flatten(0, 1)
            left = self.filler.context.extend(left, edits.words[..., written].flatten())
            left = left.unflatten(0, kept.shape)
        found = Edits(*(torch.cat(parts, 1) for parts in zip(*finished, strict=True)))
        return found.take(found.best(settings.proposals))

    def likeness(self, edits: Edits, tokens: Tensor) -> Tensor:
        removed = span_sums(self.meanings[tokens], edits.start, edits.stop)
        written = self.meanings[edits.words].sum(2)
        cosines = (F.normalize(removed, dim=2) * F.normalize(written, dim=2)).sum(2)
        return self.settings.likeness_weight * cosines

    def close(self, edits: Edits, joins: Tensor, tokens: Tensor) -> Edits:
        """End each edit here. One that begins or ends by writing what it removes is left out."""
        padded, written = F.pad(tokens, (0, 1)), (edits.words != END).sum(2, keepdim=True)
        first, last = padded.gather(1, edits.start), padded.gather(1, (edits.stop - 1).clamp(min=0))
        newest = edits.words.gather(2, (written - 1).clamp(min=0))[..., 0]
        same = (first == edits.words[..., 0]) | (last == newest)
        idle = torch.where(edits.start == edits.stop, written[..., 0] == 0, same)
        score = edits.score + joins + self.likeness(edits, tokens)
        return edits._replace(score=score.masked_fill(idle, -torch.inf))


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
        lean = self.proposer.lean[tokens].where(real, 0)
        # Counted words are a second opinion, which an edit that fools the critic does not fool.
        odds = [*self.critic.odds(tokens, self.label), lean.sum(1)]
        clauses, phrases, whole, words = (F.softplus(settings.margin - x) for x in odds)
        clauses = clauses.where(real, 0).sum(1) / real.sum(1)
        clauses = clauses * (lengths / USUAL_LENGTH).clamp(min=1)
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
