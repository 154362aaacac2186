"""Model files: safetensors with one metadata entry that holds everything but the weights."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy

from senti import methods
from senti.data.sentences import Sentence
from senti.errors import SentiError
from senti.files import write

FORMAT = 2
SAMPLES = "samples/"  # tensors under this prefix were drawn during training, and are no weights
AUXILIARIES = (
    "ai are ca could did do does had has have is might must need sha should was were wo would"
)
Header = dict[str, Any]
Tensors = dict[str, np.ndarray]


class Model(ABC):
    """Whatever is kept as a model file."""

    labels: list[str]

    @abstractmethod
    def saved(self) -> tuple[Header, Tensors]:
        """All that `rebuild` needs: what JSON can hold, and arrays."""

    @classmethod
    @abstractmethod
    def rebuild(cls, header: Header, tensors: Tensors, device: str) -> Self:
        """The model that `saved` described, ready for use."""

    def remember(self, sentences: Sequence[Sentence]) -> None:  # noqa: B027
        """Told, once trained, what it learned from."""

    def label_number(self, label: str) -> int:
        for number, known in enumerate(self.labels):
            if known.casefold() == str(label).strip().casefold():
                return number
        raise SentiError(f"unknown label {label!r}; the labels are {', '.join(self.labels)}")


def checksum(header: Header, tensors: Tensors) -> str:
    digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
    digest.update(safetensors.numpy.save(tensors))
    return digest.hexdigest()


def save_model(path: Path, model: Model, samples: Tensors | None = None, **provenance: Any) -> None:
    header, tensors = model.saved()
    header = {"format": FORMAT, **header, **provenance}
    tensors = tensors | {SAMPLES + name: drawn for name, drawn in (samples or {}).items()}
    tensors = {name: np.asarray(tensor, order="C") for name, tensor in tensors.items()}
    header["sha256"] = checksum(header, tensors)
    # One key only: safetensors writes several in varying order.
    write(path, safetensors.numpy.save(tensors, {"senti": json.dumps(header, sort_keys=True)}))


def upgraded(header: Header) -> Header:
    if header["format"] == 1:
        header["language"]["hosts"] = {"n't": AUXILIARIES.split()}
        header["model"].pop("enough_accuracy", None)  # only training read it
    return header


def read_model_file(path: Path) -> tuple[Header, Tensors]:
    if not path.is_file():
        raise SentiError(f"there is no model file at {path}")
    try:
        with safetensors.safe_open(path, "np") as file:
            header = json.loads(file.metadata()["senti"])
            if header["format"] > FORMAT:
                raise SentiError(f"{path} has format {header['format']}; it needs a newer senti")
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header.pop("sha256") != checksum(header, tensors):
            raise ValueError("its checksum does not match")
    except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise SentiError(f"{path} is damaged or not a senti model file ({error})") from error
    return upgraded(header), tensors


def load_model(path: Path, device: str = "cpu", kind: type[Model] | None = None) -> Any:
    """The model in `path`, of class `kind` or else of the method that the file names."""
    header, tensors = read_model_file(path)
    if kind is None and "method" not in header:
        raise SentiError(f"{path} holds a classifier, not a rewriter or a generator")
    weights = {name: tensor for name, tensor in tensors.items() if not name.startswith(SAMPLES)}
    return (kind or methods.model_class(header["method"])).rebuild(header, weights, device)
