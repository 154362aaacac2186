"""The base of every word-level model: a network with its language and its settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, get_type_hints

import torch
from torch import Tensor, nn

from senti.data.sentences import Sentence
from senti.training.devices import CPU, own_random_numbers
from senti.training.model_file import Header, Model, Tensors, load_model
from senti.training.trainer import Data, Trainer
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


class WordModel(Model, nn.Module):
    settings: Any  # a subclass names its own class here, which then reads the file's settings

    def __init__(self, language: Language, settings: Any) -> None:
        super().__init__()
        self.language, self.labels, self.settings = language, language.labels, settings

    @classmethod
    def untrained(cls, settings: Any, data: Data, trainer: Trainer, max_tokens: int = 1024) -> Self:
        language = Language.learn(data.train, data.pretokenised, settings.min_count, max_tokens)
        return cls(language, settings).to(trainer.device)

    @classmethod
    def load(cls, path: Path, device: torch.device = CPU) -> Self:
        return load_model(path, str(device), cls)

    def saved(self) -> tuple[Header, Tensors]:
        header = {"language": self.language.model_dump(), "model": self.settings.model_dump()}
        return header, {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}

    @classmethod
    def rebuild(cls, header: Header, tensors: Tensors, device: str) -> Self:
        settings = get_type_hints(cls)["settings"](**header["model"])
        with own_random_numbers(CPU):
            model = cls(Language(**header["language"]), settings)
        model.load_state_dict({name: torch.from_numpy(array) for name, array in tensors.items()})
        return model.to(device).eval()

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def examples(self, sentences: Sequence[Sentence]) -> Examples:
        number = {label: i for i, label in enumerate(self.labels)}
        tokens = self.language.encode([sentence.text for sentence in sentences])
        labels = [number[sentence.label] for sentence in sentences]
        return Examples(*(torch.as_tensor(x, device=self.device) for x in (tokens, labels)))
