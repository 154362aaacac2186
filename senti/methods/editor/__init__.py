"""The editor: find the sentences that lack the wanted label, and change as few words as will do.

Its networks learn from labelled sentences alone. docs/methods/editor.md explains the search.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from senti.methods.editor.networks import Critic, Filler, Lexicon, Settings, Splicer
from senti.methods.editor.search import CLEAR_LEAN, NEW, Proposer, Search
from senti.methods.editor.surface import Change, Surface, changed, names, whole_addresses
from senti.rewriting import Revision, Rewriter
from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.language import END, UNKNOWN, Language, Spelling
from senti.wordlevel.model import WordModel
from senti.wordlevel.rewriter import is_tokenised, sentence_slices, typed_spans
from senti.wordlevel.tokeniser import normalise

LONGEST_PIECE = 48  # tokens
BATCH_TOKENS = 512
FEWEST_BATCHES = 100  # in an epoch: a small corpus gets small batches
OPINION = 2.5  # log-odds against the label that mark a clause as opinionated
CAPITAL_I = Spelling(forms={"i": "I"})  # the papers' corpora are in lower case, and cannot teach it


class Piece(NamedTuple):
    line: int
    surface: Surface
    tokens: list[int]


class Editor(Rewriter, WordModel):
    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        words, labels = len(language.words), len(language.labels)
        self.lexicon = Lexicon(language)
        self.filler = Filler(words, labels, settings)
        self.critic = Critic(words, labels, settings)

    def pieces(self, line: int, text: str) -> Iterator[Piece]:
        """Its sentences. Names and addresses are read as unknown words, which no edit removes."""
        spans = whole_addresses(text, typed_spans(text, self.language))
        words = [normalise(text[start:stop]) for start, stop in spans]
        tokenised = text.islower() and is_tokenised(text)
        spelling = CAPITAL_I if self.language.pretokenised else self.language.spelling
        for part in sentence_slices(words, LONGEST_PIECE):
            surface = Surface(text, spans[part], spelling, tokenised)
            tokens = self.language.numbers(words[part])
            for i in names(surface.forms):
                tokens[i] = UNKNOWN
            yield Piece(line, surface, tokens)

    def batches(self, pieces: Sequence[Piece]) -> Iterator[tuple[list[int], Tensor]]:
        waiting = sorted(range(len(pieces)), key=lambda row: -len(pieces[row].tokens))
        first = 0
        while first < len(waiting):
            rows = waiting[first : first + BATCH_TOKENS // len(pieces[waiting[first]].tokens)]
            first += len(rows)
            yield rows, self.padded([pieces[row].tokens for row in rows])

    def padded(self, rows: Sequence[list[int]]) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], True, END).to(self.device)

    def opposed(self, pieces: Sequence[Piece], label: int) -> Iterator[Piece]:
        """Those with an opinion against the label, and the worst of a line that is in doubt."""
        whole, worst = torch.zeros(2, len(pieces))
        for rows, tokens in self.batches(pieces):
            clauses, phrases, sentences = self.critic.odds(tokens, label)
            lean = self.lexicon.lean[label, tokens].where(tokens != END, 0)
            odds = torch.where(lean < -CLEAR_LEAN, torch.minimum(clauses, phrases), clauses)
            whole[rows] = (sentences + lean.sum(1)).cpu() / 2
            worst[rows] = odds.masked_fill(tokens == END, 0).amin(1).cpu()
        for _, group in groupby(range(len(pieces)), lambda row: pieces[row].line):
            rows = list(group)
            wanted = torch.minimum(whole[rows], worst[rows]) < -OPINION
            wanted[whole[rows].argmin()] |= whole[rows].sum() < self.settings.margin
            yield from (pieces[row] for row in compress(rows, wanted.tolist()))

    @torch.no_grad()
    def revise_chunk(self, texts: Sequence[str], label: int) -> list[Revision]:
        """The confidence is the critic's, in the label of the worst sentence that was searched."""
        pieces = [piece for line, text in enumerate(texts) for piece in self.pieces(line, text)]
        leans = (self.lexicon.lean.abs() > CLEAR_LEAN).any(0).tolist()
        opinionated = {piece.line for piece in pieces if any(leans[t] for t in piece.tokens)}
        pieces = list(self.opposed(pieces, label))
        search = Search(Proposer(self.filler, self.lexicon, self.settings, label), self.critic)
        changes: dict[int, list[Change]] = defaultdict(list)
        chances: dict[int, list[float]] = defaultdict(list)
        for rows, tokens in self.batches(pieces):
            results = search(tokens)
            written = self.padded([[word for word, _ in pairs] for pairs in results])
            odds = self.critic.odds(written, label).sentences
            for row, pairs, chance in zip(rows, results, odds.sigmoid().tolist(), strict=True):
                edited = [
                    self.language.words[word] if origin == NEW else origin for word, origin in pairs
                ]
                changes[pieces[row].line] += pieces[row].surface.changes(edited)
                chances[pieces[row].line].append(chance)

        def revision(line: int, source: str) -> Revision:
            text = changed(source, sorted(changes[line]))
            if text != source:
                return Revision(source, text, "rewritten", min(chances[line]))
            if line not in opinionated:
                return Revision(source, source, "neutral")
            return Revision(source, source, "unsure" if line in chances else "already")

        return [revision(line, source) for line, source in enumerate(texts)]


def train(settings: Settings, data: Data, trainer: Trainer) -> Editor:
    model = Editor.untrained(settings, data, trainer)
    examples = model.examples(data.train)
    model.lexicon.count(examples)
    splicer, weights = Splicer(examples), 1 / examples.labels.bincount()

    def critic_loss(rows: Tensor) -> Tensor:
        return model.critic.loss(examples.take(rows), splicer, weights)

    def filler_loss(rows: Tensor) -> Tensor:
        return model.filler.loss(*examples.take(rows))

    batches = Batches(
        examples.lengths, min(settings.batch_size, len(data.train) // FEWEST_BATCHES + 8)
    )
    for phase, part, loss, sentences in [
        ("critic", model.critic, critic_loss, settings.critic_sentences),
        ("filler", model.filler, filler_loss, settings.filler_sentences),
    ]:
        epochs = min(settings.epochs, math.ceil(sentences / len(data.train)))
        fit(trainer, phase, part, loss, batches, epochs, settings.learning_rate, cooldown=0.6)
    return model.eval()
