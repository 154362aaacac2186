"""The base of everything that is saved as a model file."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from senti.data.sentences import Sentence
from senti.settings import Strict
from senti.wordlevel.language import END, Language


class Examples(NamedTuple):
    tokens: Tensor  # (sentences, max_tokens)
    labels: Tensor  # (sentences,)

    @property
    def lengths(self) -> Tensor:
        return (self.tokens != END).sum(1)

    def take(self, rows: Tensor) -> "Examples":
        """The given rows, without the columns that are padding in all of them."""
        tokens = self.tokens[rows]
        return Examples(tokens[:, : int((tokens != END).sum(1).max())], self.labels[rows])


class TextModel(nn.Module):
    settings_class: ClassVar[type[Strict]]

    def __init__(self, language: Language, settings: Any) -> None:
        super().__init__()
        self.language = language
        self.settings = settings

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def remember(self, sentences: Sequence[Sentence]) -> None:
        """Told, once trained, what it learned from."""

    def examples(self, sentences: Sequence[Sentence]) -> Examples:
        number = {label: i for i, label in enumerate(self.language.labels)}
        tokens = self.language.encode([sentence.text for sentence in sentences])
        labels = [number[sentence.label] for sentence in sentences]
        return Examples(*(torch.as_tensor(x, device=self.device) for x in (tokens, labels)))
