"""The steps that SMAE, CAE and MAE share."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from senti.transfer.rewriter import CHUNK, Rewriter
from senti.transfer.typed import sentence_slices, typed_tokens
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.decoding import decode


class EncoderDecoder(Rewriter):
    """Writes each sentence anew, greedily, from a state that depends on it and on the label."""

    def start(self, tokens: Tensor, label: int) -> State:
        """The decoder's first state for sentences of one length (batch, length), unpadded."""
        raise NotImplementedError

    def decoder_for(self, label: int) -> Decoder:
        raise NotImplementedError

    def pieces(self, text: str) -> list[list[int]]:
        """A text that is longer than any it learned from is rewritten sentence by sentence."""
        words, limit = typed_tokens(text, self.language), self.language.max_tokens
        parts = [slice(None)] if 0 < len(words) <= limit else sentence_slices(words, limit)
        return [self.language.numbers(words[part]) for part in parts]

    def rewrite_chunk(self, texts: Sequence[str], label: int) -> list[str]:
        parts = [(row, piece) for row, text in enumerate(texts) for piece in self.pieces(text)]
        rewrites: list[list[int]] = [[] for _ in texts]
        for first in range(0, len(parts), CHUNK):
            rows, sentences = zip(*parts[first : first + CHUNK], strict=True)
            for row, written in zip(rows, self.regenerate(sentences, label), strict=True):
                rewrites[row] += written
        return [self.language.decode(numbers) for numbers in rewrites]

    def regenerate(self, sentences: Sequence[list[int]], label: int) -> list[list[int]]:
        by_length = defaultdict(list)
        for row, sentence in enumerate(sentences):
            by_length[len(sentence)].append(row)
        states = [
            self.start(torch.tensor([sentences[row] for row in rows], device=self.device), label)
            for rows in by_length.values()
        ]
        order = torch.tensor([row for rows in by_length.values() for row in rows]).argsort()
        return decode(self.decoder_for(label), State.join(states), temperature=0)[order].tolist()
