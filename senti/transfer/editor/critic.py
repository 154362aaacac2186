"""The critic: the label of a sentence, and of the clause and the phrase around each word.

A sentence classifier is content once one of two clauses has flipped. This one also learns from
spliced sentences, whose halves keep their own labels, so it sees the clause that is left. A phrase
is a word with the few before it: enough to see a negation, and too few to be swayed by the rest.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.transfer.editor.context import Context
from senti.transfer.editor.settings import Settings
from senti.wordlevel.dropout import Dropout
from senti.wordlevel.language import END, UNKNOWN
from senti.wordlevel.model import Examples

SPLICED_SHARE = 0.4
WORD_DROPOUT = 0.05
PHRASE = 4  # tokens


class Splicer:
    """Joins two sentences at a word that both have, which mostly leaves them grammatical."""

    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        self.places = examples.tokens.flatten().argsort(stable=True)  # of each word, in turn
        self.counts = examples.tokens.flatten().bincount()
        self.firsts = self.counts.cumsum(0) - self.counts

    def __call__(self, heads: Examples) -> tuple[Tensor, Tensor]:
        """Each sentence with another's ending: tokens and their labels, both (batch, length)."""
        (tokens, labels), width = self.examples, self.examples.tokens.shape[1]
        cuts = (torch.rand_like(heads.labels, dtype=torch.float) * heads.lengths).long()[:, None]
        joints = heads.tokens.gather(1, cuts)
        drawn = torch.randint_like(joints, 2**62) % self.counts[joints]
        places = self.places[self.firsts[joints] + drawn]
        columns = torch.arange(2 * width, device=tokens.device)
        tails = F.pad(tokens[places[:, 0] // width], (0, 1))
        tails = tails.gather(1, (columns - cuts + places % width).clamp(0, width))
        own = columns < cuts
        spliced = torch.where(own, F.pad(heads.tokens, (0, 2 * width))[:, : 2 * width], tails)
        return spliced, torch.where(own, heads.labels[:, None], labels[places // width])


def log_odds(logits: Tensor, label: int) -> Tensor:
    others = logits.index_fill(-1, logits.new_tensor([label]).long(), -torch.inf)
    return logits[..., label] - others.logsumexp(-1)


class Verdicts(NamedTuple):
    clauses: Tensor  # (batch, length)
    phrases: Tensor  # (batch, length)
    sentences: Tensor  # (batch,)


class Critic(nn.Module):
    def __init__(self, words: int, labels: int, settings: Settings) -> None:
        super().__init__()
        size = settings.critic_size
        self.context = Context(words, size, size, 0.3)
        self.dropout = Dropout(0.3)
        self.of_clause, self.of_sentence = nn.Linear(2 * size, labels), nn.Linear(2 * size, labels)

        self.of_phrase = nn.Sequential(
            nn.Linear(PHRASE * size, size), nn.ReLU(), nn.Linear(size, labels)
        )

    def forward(self, tokens: Tensor) -> Verdicts:
        """Logits: each part has one more axis, of labels."""
        left, right = self.context(tokens)
        states = torch.cat([left[:, 1:], right[:, :-1]], 2)
        pooled = states.masked_fill((tokens == END)[..., None], -1).amax(1)
        phrases = self.context.embedding(F.pad(tokens, (PHRASE - 1, 0)).unfold(1, PHRASE, 1))
        return Verdicts(
            self.of_clause(self.dropout(states)).float(),
            self.of_phrase(self.dropout(phrases.flatten(2))).float(),
            self.of_sentence(self.dropout(pooled)).float(),
        )

    def odds(self, tokens: Tensor, label: int) -> Verdicts:
        """Log-odds of `label` against all others."""
        return Verdicts(*(log_odds(logits, label) for logits in self(tokens)))

    def loss(self, batch: Examples, splicer: Splicer, weights: Tensor) -> Tensor:
        """`weights` (labels,) make the labels count the same, however rare."""
        tokens, labels = splicer(batch)
        whole = int(len(tokens) * (1 - SPLICED_SHARE)) + 1
        tokens[:whole], labels[:whole] = END, batch.labels[:whole, None]
        tokens[:whole, : batch.tokens.shape[1]] = batch.tokens[:whole]
        real = tokens != END
        tokens[real & (torch.rand_like(tokens, dtype=torch.float) < WORD_DROPOUT)] = UNKNOWN
        width = int(real.sum(1).max())
        (clauses, phrases, sentences), inside = self(tokens[:, :width]), real[:, :width]
        return (
            F.cross_entropy(clauses[inside], labels[real], weights)
            + F.cross_entropy(phrases[inside], labels[real], weights)
            + F.cross_entropy(sentences[:whole], batch.labels[:whole], weights)
        )
