"""Single edits worth showing to the critic: the filler's words for the likeliest holes."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.transfer.editor.context import pick
from senti.transfer.editor.filler import HOLE_SIZES, Filler
from senti.transfer.editor.lexicon import Lexicon
from senti.transfer.editor.settings import Settings
from senti.wordlevel.language import END, UNKNOWN

LONGEST = len(HOLE_SIZES) - 1  # words that one edit removes, and words that it writes
STRONG_LEAN = 3.0  # no word counts for more
WORDS_A_HOLE = 6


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

    def holes(self, tokens: Tensor, free: Tensor) -> Edits:
        """Every span of up to LONGEST `free` tokens, the empty ones included."""
        places = torch.arange(tokens.shape[1] + 1, device=tokens.device)
        spans = torch.cartesian_prod(places, torch.arange(LONGEST + 1).to(places)).cumsum(1)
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
            kept = likely.best(settings.holes >> written)
            edits = longer.take(kept)
            left = pick(left, parents[kept]).flatten(0, 1)
            left = self.filler.context.extend(left, edits.words[..., written].flatten())
            left = left.unflatten(0, kept.shape)
        found = Edits(*(torch.cat(parts, 1) for parts in zip(*finished, strict=True)))
        return found.take(found.best(settings.proposals))

    def likeness(self, edits: Edits, tokens: Tensor) -> Tensor:
        removed = span_sums(self.meanings[tokens], edits.start, edits.stop)
        written = (self.meanings[edits.words] * (edits.words != END)[..., None]).sum(2)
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
