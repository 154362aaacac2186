"""Find the sentences that do not have the wanted label, edit them, and leave the rest alone."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from senti.transfer.editor.critic import Critic
from senti.transfer.editor.filler import Filler
from senti.transfer.editor.lexicon import Lexicon
from senti.transfer.editor.proposals import Proposer
from senti.transfer.editor.search import CLEAR_LEAN, NEW, Search
from senti.transfer.editor.settings import Settings
from senti.transfer.editor.surface import Change, Surface, changed, names, whole_addresses
from senti.transfer.rewriter import Rewriter
from senti.transfer.typed import is_tokenised, sentence_slices, typed_spans
from senti.wordlevel.language import END, UNKNOWN, Language
from senti.wordlevel.spelling import Spelling
from senti.wordlevel.tokeniser import normalise

LONGEST_PIECE = 48  # tokens
BATCH_TOKENS = 512
OPINION = 2.5  # log-odds against the label that mark a clause as opinionated
ENGLISH = Spelling(forms={"i": "I"})  # the papers' corpora are in lower case, and cannot teach it


class Piece(NamedTuple):
    line: int
    surface: Surface
    tokens: list[int]


class Model(Rewriter):
    settings_class = Settings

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
        spelling = ENGLISH if self.language.pretokenised else self.language.spelling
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
            tokens = pad_sequence([torch.tensor(pieces[row].tokens) for row in rows], True, END)
            yield rows, tokens.to(self.device)

    def opposed(self, pieces: Sequence[Piece], label: int) -> Iterator[Piece]:
        """Those with an opinion against the label, and the worst of a line that is in doubt."""
        whole, worst = torch.zeros(2, len(pieces))
        for rows, tokens in self.batches(pieces):
            clauses, phrases, sentences = self.critic.odds(tokens, label)
            lean = self.lexicon.lean[label, tokens] * (tokens != END)
            odds = torch.where(lean < -CLEAR_LEAN, torch.minimum(clauses, phrases), clauses)
            whole[rows] = (sentences + lean.sum(1)).cpu() / 2
            worst[rows] = odds.masked_fill(tokens == END, 0).amin(1).cpu()
        for _, group in groupby(range(len(pieces)), lambda row: pieces[row].line):
            rows = list(group)
            wanted = torch.minimum(whole[rows], worst[rows]) < -OPINION
            wanted[whole[rows].argmin()] |= whole[rows].sum() < self.settings.margin
            yield from (pieces[row] for row in compress(rows, wanted.tolist()))

    def rewrite_chunk(self, texts: Sequence[str], label: int) -> list[str]:
        pieces = [piece for line, text in enumerate(texts) for piece in self.pieces(line, text)]
        pieces = list(self.opposed(pieces, label))
        search = Search(Proposer(self.filler, self.lexicon, self.settings, label), self.critic)
        changes: list[list[Change]] = [[] for _ in texts]
        for rows, tokens in self.batches(pieces):
            for row, pairs in zip(rows, search(tokens), strict=True):
                edited = [
                    self.language.words[word] if origin == NEW else origin for word, origin in pairs
                ]
                changes[pieces[row].line] += pieces[row].surface.changes(edited)
        return [changed(text, sorted(own)) for text, own in zip(texts, changes, strict=True)]
