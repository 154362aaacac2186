"""The editor's settings, and what it learns: a lexicon, a filler of holes, and a critic."""

from typing import NamedTuple

import regex
import torch
import torch.nn.functional as F
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.settings import RewriterSettings, Share
from senti.wordlevel.language import END, UNKNOWN, Language
from senti.wordlevel.model import Dropout, Examples, embedding

WORD = regex.compile(r"[\p{M}'-]*+\p{L}[\p{L}\p{M}'-]*+")
PSEUDO_COUNT = 0.7
HOLE_SIZES = (0.35, 0.35, 0.2, 0.1)  # how often a training hole has 0, 1, 2 and 3 words
SPLICED_SHARE = 0.4
WORD_DROPOUT = 0.05
PHRASE = 4  # tokens


class Settings(RewriterSettings):
    min_count: PositiveInt = 2
    new_words: int = Field(1024, ge=3)  # edits write only this many of the most frequent words
    embedding_size: PositiveInt = 128
    filler_size: PositiveInt = 192
    critic_size: PositiveInt = 64
    dropout: Share = 0.1
    batch_size: PositiveInt = 128
    learning_rate: PositiveFloat = 4e-3
    epochs: PositiveInt = 8
    filler_sentences: PositiveInt = 480_000  # a large corpus stops after the epoch that reads these
    critic_sentences: PositiveInt = 300_000

    # The search. Weights and costs are in nats of the filler's log-probability.
    holes: int = Field(24, ge=4)  # of a sentence, that are filled
    proposals: PositiveInt = 32  # for a sentence, that the critic reads
    clause_weight: NonNegativeFloat = 4.0
    phrase_weight: NonNegativeFloat = 1.25  # of those that end in a word that leans the wrong way
    sentence_weight: NonNegativeFloat = 1.0
    words_weight: NonNegativeFloat = 0.9
    margin: NonNegativeFloat = 1.0  # the log-odds at which a judge starts to be content
    lean_weight: NonNegativeFloat = 1.5  # in choosing what to propose
    likeness_weight: NonNegativeFloat = 6.0
    edit_cost: NonNegativeFloat = 2.5
    removal_cost: NonNegativeFloat = 1.0  # for each word
    content_cost: NonNegativeFloat = 0.5  # for each nat that a removed neutral word carried


class Lexicon(nn.Module):
    """What counting tells of each word: how it leans, and how much it says."""

    lean: Tensor  # (labels, words): log of how much likelier a word is under a label than the rest
    surprisal: Tensor  # (words,)
    editable: Tensor  # (words,): numbers, punctuation and unknown words are never edited

    def __init__(self, language: Language) -> None:
        super().__init__()
        editable = torch.tensor([bool(WORD.fullmatch(word)) for word in language.words])
        self.register_buffer("editable", editable, persistent=False)
        self.register_buffer("lean", torch.zeros(len(language.labels), len(editable)))
        self.register_buffer("surprisal", torch.zeros(len(editable)))

    def count(self, examples: Examples) -> None:
        labels, words = self.lean.shape
        cells = examples.labels[:, None] * words + examples.tokens  # of `lean`, flattened
        counts = cells[examples.tokens != END].bincount(minlength=labels * words).view(labels, -1)
        totals = counts.sum(1, keepdim=True)
        shares = counts / totals + PSEUDO_COUNT / totals.min()
        self.lean = (shares * (labels - 1) / (shares.sum(0) - shares)).log()
        self.surprisal = -shares.mean(0).log()


def pick(values: Tensor, places: Tensor) -> Tensor:
    """From `values` (batch, length, size), the vectors at `places` (batch, any)."""
    return values.gather(1, places[..., None].expand(-1, -1, values.shape[2]))


class Context(nn.Module):
    """What lies to the left and to the right of each place in a sentence."""

    def __init__(self, words: int, embedding_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.embedding = embedding(words, embedding_size, std=0.2)
        self.dropout = Dropout(dropout)
        self.rightward = nn.GRU(embedding_size, size, batch_first=True)
        self.leftward = nn.GRU(embedding_size, size, batch_first=True)

    def read(self, gru: nn.GRU, tokens: Tensor) -> Tensor:
        return gru(self.dropout(self.embedding(F.pad(tokens, (1, 0), value=END))))[0]

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens (batch, length) to two tensors (batch, length + 1, size), whatever the padding.

        At place i, the first has read the tokens before i, and the second those from i on.
        """
        places = torch.arange(tokens.shape[1] + 1, device=tokens.device)
        remaining = ((tokens != END).sum(1, keepdim=True) - places).clamp(min=0)
        backwards = self.read(self.leftward, tokens.gather(1, remaining[:, 1:]))
        return self.read(self.rightward, tokens), pick(backwards, remaining)

    def extend(self, left: Tensor, words: Tensor) -> Tensor:
        """Left contexts (rows, size) after one more word each."""
        return self.rightward(self.embedding(words)[:, None], left[None])[1][0]


class Filler(nn.Module):
    """Writes a hole from the left, and END once the two sides join. UNKNOWN is any rare word."""

    def __init__(self, words: int, labels: int, settings: Settings) -> None:
        super().__init__()
        size, self.choices = settings.filler_size, min(settings.new_words, words)
        self.context = Context(words, settings.embedding_size, size, settings.dropout)
        self.mix = nn.Linear(2 * size, 2 * size)
        self.label_vectors = embedding(labels, 2 * size, std=0.5)
        self.project = nn.Sequential(
            nn.GELU(), Dropout(settings.dropout), nn.Linear(2 * size, settings.embedding_size)
        )
        self.bias = nn.Parameter(torch.zeros(self.choices))

    def forward(self, left: Tensor, right: Tensor, labels: Tensor) -> Tensor:
        """Contexts (rows, size) to the log-probability of the next word (rows, choices)."""
        mixed = self.project(self.mix(torch.cat([left, right], 1)) + self.label_vectors(labels))
        logits = F.linear(mixed, self.context.embedding.weight[: self.choices], self.bias)
        return logits.float().log_softmax(1)

    def loss(self, tokens: Tensor, labels: Tensor) -> Tensor:
        """A hole of random size opens at every place of unpadded `tokens` (batch, length)."""
        left, right = self.context(tokens)
        batch, length = tokens.shape
        starts = torch.arange(length + 1, device=tokens.device)
        sizes = left.new_tensor(HOLE_SIZES).float().multinomial(batch * (length + 1), True)
        stops = (starts + sizes.view(batch, -1)).clamp(max=length)
        first = F.pad(tokens.masked_fill(tokens >= self.choices, UNKNOWN), (0, 1))
        wanted = first.masked_fill(stops == starts, END)
        log_p = self(
            left.flatten(0, 1),
            pick(right, stops).flatten(0, 1),
            labels.repeat_interleave(length + 1),
        )
        return F.nll_loss(log_p, wanted.flatten(), reduction="sum") / batch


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
        partners, partner_cuts = places // width, places % width
        columns = torch.arange(2 * width, device=tokens.device)
        tails = F.pad(tokens[partners[:, 0]], (0, 1))
        tails = tails.gather(1, (columns - cuts + partner_cuts).clamp(0, width))
        own = columns < cuts
        spliced = torch.where(own, F.pad(heads.tokens, (0, 2 * width))[:, : 2 * width], tails)
        return spliced, torch.where(own, heads.labels[:, None], labels[partners])


def log_odds(logits: Tensor, label: int) -> Tensor:
    others = logits.index_fill(-1, logits.new_tensor([label]).long(), -torch.inf)
    return logits[..., label] - others.logsumexp(-1)


class Verdicts(NamedTuple):
    clauses: Tensor  # (batch, length)
    phrases: Tensor  # (batch, length)
    sentences: Tensor  # (batch,)


class Critic(nn.Module):
    """The label of a sentence, and of the clause and the phrase around each word.

    A sentence classifier is content once one of two clauses has flipped. This one also learns from
    spliced sentences, whose halves keep their labels, so it sees the clause that is left. A phrase
    is a word with the few before it: enough to see a negation, too few to be swayed by the rest.
    """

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
