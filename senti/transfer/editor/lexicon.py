"""What counting tells of each word: how it leans, and how much it says."""

import regex
import torch
from torch import Tensor, nn

from senti.wordlevel.language import END, Language
from senti.wordlevel.model import Examples

WORD = regex.compile(r"[\p{L}\p{M}'-]*\p{L}[\p{L}\p{M}'-]*")
PSEUDO_COUNT = 0.7


class Lexicon(nn.Module):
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
        cells = examples.labels[:, None] * words + examples.tokens
        counts = cells[examples.tokens != END].bincount(minlength=labels * words).view(labels, -1)
        totals = counts.sum(1, keepdim=True)
        shares = counts / totals + PSEUDO_COUNT / totals.min()
        self.lean = (shares * (labels - 1) / (shares.sum(0) - shares)).log()
        self.surprisal = -shares.mean(0).log()
