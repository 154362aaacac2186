"""What every rewriter offers, and the steps that all encoder-decoders share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import torch
from torch import Tensor

from senti.corpus.language import Language
from senti.corpus.sentences import Sentence, next_labels
from senti.corpus.tokeniser import tokenise
from senti.errors import SentiError
from senti.nn.decoder import Decoder, State
from senti.nn.decoding import decode
from senti.nn.model import TextModel

CHUNK = 1024
MAX_CHARACTERS = 100_000
SENTENCE_ENDS = frozenset(".!?。！？") | {"..."}  # noqa: RUF001


class Rewriter(TextModel):
    def rewrite_chunk(self, texts: Sequence[str], label: int) -> list[str]:
        raise NotImplementedError

    def stream(self, texts: Iterable[str], to: str) -> Iterator[str]:
        """Rewrite any number of texts in bounded memory."""
        label, remaining = self.language.label_number(to), iter(texts)
        while chunk := list(islice(remaining, CHUNK)):
            if max(map(len, chunk)) > MAX_CHARACTERS:
                raise SentiError(f"a text is longer than the limit of {MAX_CHARACTERS:,} characters")
            with torch.no_grad(), torch.random.fork_rng(devices=[]):
                rewrites = self.rewrite_chunk(chunk, label)
            yield from rewrites

    def rewrite(self, texts: Iterable[str], to: str) -> list[str]:
        """Each text, rewritten to have the label `to`."""
        return list(self.stream([texts] if isinstance(texts, str) else texts, to))

    def flip(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Each sentence rewritten to the next label, which for two labels is the other one."""
        flipped = list(sentences)
        for label, target in next_labels(self.language.labels).items():
            rows = [row for row, sentence in enumerate(sentences) if sentence.label == label]
            texts = self.rewrite([sentences[row].text for row in rows], target)
            for row, text in zip(rows, texts, strict=True):
                flipped[row] = Sentence(text, target, source=sentences[row].text)
        return flipped


def typed_tokens(text: str, language: Language) -> list[str]:
    """A model of a tokenised corpus also gets text as people type it: `wasn't good.`"""
    tokens = tokenise(text, language.pretokenised)
    known = language.index
    return [piece for token in tokens for piece in ([token] if token in known else tokenise(token))]


def pieces(tokens: list[str], limit: int) -> Iterator[list[str]]:
    """Cut a text that is over the limit into its sentences, and those into even parts."""
    start = 0
    for stop, token in enumerate(tokens, 1):
        last = stop == len(tokens)
        if last or (len(tokens) > limit and token in SENTENCE_ENDS and tokens[stop] not in SENTENCE_ENDS):
            length = stop - start
            parts = -(-length // limit)
            for part in range(parts):
                yield tokens[start + length * part // parts : start + length * (part + 1) // parts]
            start = stop


class EncoderDecoder(Rewriter):
    """Writes each sentence anew, greedily, from a state that depends on it and on the label."""

    def start(self, tokens: Tensor, label: int) -> State:
        """The decoder's first state for sentences of one length (batch, length), unpadded."""
        raise NotImplementedError

    def decoder_for(self, label: int) -> Decoder:
        raise NotImplementedError

    def rewrite_chunk(self, texts: Sequence[str], label: int) -> list[str]:
        parts = [
            (row, self.language.numbers(piece))
            for row, text in enumerate(texts)
            for piece in pieces(typed_tokens(text, self.language), self.language.max_tokens)
        ]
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
