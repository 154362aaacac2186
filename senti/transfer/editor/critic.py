"""The critic: the label of a sentence, and of the clause around each of its words.

A sentence classifier is content once one of two clauses has flipped. This one also learns from
spliced sentences, whose halves keep their own labels, so it sees the clause that is left.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.corpus.language import END, UNKNOWN
from senti.nn.dropout import Dropout
from senti.nn.model import Examples
from senti.transfer.editor.context import Context
from senti.transfer.editor.settings import Settings

SPLICED_SHARE = 0.4
WORD_DROPOUT = 0.05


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
    """Of `label` against all others, over the last axis."""
    others = logits.index_fill(-1, logits.new_tensor([label]).long(), -torch.inf)
    return logits[..., label] - others.logsumexp(-1)


class Critic(nn.Module):
    def __init__(self, words: int, labels: int, settings: Settings) -> None:
        super().__init__()
        size = settings.critic_size
        self.context = Context(words, size, size, 0.3)
        self.dropout = Dropout(0.3)
        self.of_clause, self.of_sentence = nn.Linear(2 * size, labels), nn.Linear(2 * size, labels)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for each word (batch, length, labels) and for each sentence (batch, labels)."""
        left, right = self.context(tokens)
        states = torch.cat([left[:, 1:], right[:, :-1]], 2)
        pooled = states.masked_fill((tokens == END)[..., None], -1).amax(1)
        return self.of_clause(self.dropout(states)).float(), self.of_sentence(
            self.dropout(pooled)
        ).float()

    def loss(self, batch: Examples, splicer: Splicer, weights: Tensor) -> Tensor:
        """`weights` (labels,) make the labels count the same, however rare."""
        tokens, labels = splicer(batch)
        whole = int(len(tokens) * (1 - SPLICED_SHARE)) + 1
        tokens[:whole], labels[:whole] = END, batch.labels[:whole, None]
        tokens[:whole, : batch.tokens.shape[1]] = batch.tokens[:whole]
        real = tokens != END
        tokens[real & (torch.rand_like(tokens, dtype=torch.float) < WORD_DROPOUT)] = UNKNOWN
        width = int(real.sum(1).max())
        clauses, sentences = self(tokens[:, :width])
        clause_loss = F.cross_entropy(clauses[real[:, :width]], labels[real], weights)
        return clause_loss + F.cross_entropy(sentences[:whole], batch.labels[:whole], weights)
