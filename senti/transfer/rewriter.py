"""What every rewriter offers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import torch

from senti.data.sentences import Sentence, next_labels
from senti.errors import SentiError
from senti.wordlevel.model import TextModel

CHUNK = 2048
MAX_CHARACTERS = 100_000


class Rewriter(TextModel):
    def rewrite_chunk(self, texts: Sequence[str], label: int) -> list[str]:
        raise NotImplementedError

    def stream(self, texts: Iterable[str], to: str) -> Iterator[str]:
        """Rewrite any number of texts in bounded memory."""
        label, remaining = self.language.label_number(to), iter(texts)
        while chunk := list(islice(remaining, CHUNK)):
            if max(map(len, chunk)) > MAX_CHARACTERS:
                raise SentiError(
                    f"a text is longer than the limit of {MAX_CHARACTERS:,} characters"
                )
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
