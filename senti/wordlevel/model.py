"""What every word-level network is built on: examples, two small layers, and its base class."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, get_type_hints

import torch
from torch import Tensor, nn

from senti.data.sentences import Sentence
from senti.training.devices import CPU, choose_device, own_random_numbers
from senti.training.model_file import Header, Model, Tensors, load_model
from senti.training.trainer import Data, Trainer
from senti.wordlevel.language import END, Language


class Examples(NamedTuple):
    tokens: Tensor  # (sentences, max_tokens)
    labels: Tensor  # (sentences,)

    @property
    def lengths(self) -> Tensor:
        return (self.tokens != END).sum(1)

    def lengths_and_labels(self) -> Tensor:
        """A number (sentences,) that is shared by the sentences of one length and one label."""
        return self.lengths * (self.labels.max() + 1) + self.labels

    def take(self, rows: Tensor) -> "Examples":
        """The given rows, without the columns that are padding in all of them."""
        tokens = self.tokens[rows]
        return Examples(tokens[:, : int((tokens != END).sum(1).max())], self.labels[rows])


class Dropout(nn.Module):
    """From random bytes. On some CPUs, torch's own costs a tenth of a training step."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.dropped = min(round(256 * share), 255)  # of a byte's values

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.dropped:
            return values
        words = torch.empty(math.ceil(values.numel() / 8), dtype=torch.long, device=values.device)
        noise = words.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
        return values * (noise >= self.dropped).to(values.dtype).mul_(256 / (256 - self.dropped))


def embedding(rows: int, size: int, std: float, padding: int | None = None) -> nn.Embedding:
    table = nn.Embedding(rows, size, padding)
    table.weight.data.mul_(std)
    return table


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
        return model.to(choose_device(device) if device in ("auto", "cuda") else device).eval()

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def examples(self, sentences: Sequence[Sentence]) -> Examples:
        number = {label: self.label_number(label) for label in {s.label for s in sentences}}
        tokens = self.language.encode([sentence.text for sentence in sentences])
        labels = [number[sentence.label] for sentence in sentences]
        return Examples(*(torch.as_tensor(x, device=self.device) for x in (tokens, labels)))
