"""Model files: safetensors with one metadata entry that holds everything but the weights."""

import hashlib
import json
from pathlib import Path
from typing import Any, TypeVar

import safetensors
import safetensors.torch
import torch
from torch import Tensor

from senti import methods
from senti.errors import SentiError
from senti.files import write
from senti.wordlevel.language import Language
from senti.wordlevel.model import TextModel

FORMAT = 1
SAMPLES = "samples/"  # tensors under this prefix were drawn during training, and are no weights
M = TypeVar("M", bound=TextModel)


def checksum(header: dict[str, Any], tensors: dict[str, Tensor]) -> str:
    digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
    digest.update(safetensors.torch.save(tensors))
    return digest.hexdigest()


def save_model(
    path: Path, model: TextModel, samples: dict[str, Tensor] | None = None, **provenance: Any
) -> None:
    header = {
        "format": FORMAT,
        "language": model.language.model_dump(),
        "model": model.settings.model_dump(),
        **provenance,
    }
    named = model.state_dict() | {SAMPLES + name: t for name, t in (samples or {}).items()}
    tensors = {name: tensor.cpu().clone().contiguous() for name, tensor in named.items()}
    header["sha256"] = checksum(header, tensors)
    # One key only: safetensors writes several in varying order.
    write(path, safetensors.torch.save(tensors, {"senti": json.dumps(header, sort_keys=True)}))


def read_model_file(path: Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    if not path.is_file():
        raise SentiError(f"there is no model file at {path}")
    try:
        with safetensors.safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["senti"])
            if header["format"] > FORMAT:
                raise SentiError(f"{path} has format {header['format']}; it needs a newer senti")
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header.pop("sha256") != checksum(header, tensors):
            raise ValueError("its checksum does not match")
    except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise SentiError(f"{path} is damaged or not a senti model file ({error})") from error
    return header, tensors


def load_model(path: Path, kind: type[M] | None = None) -> M:
    """The model in `path`, of class `kind` or else of the method that the file names."""
    header, tensors = read_model_file(path)
    if kind is None and "method" not in header:
        raise SentiError(f"{path} holds a classifier, not a rewriter or a generator")
    built: Any = kind or methods.module(header["method"], "model").Model
    with torch.random.fork_rng(devices=[]):  # opening a file leaves the caller's generator alone
        model = built(Language(**header["language"]), built.settings_class(**header["model"]))
    model.load_state_dict({k: v for k, v in tensors.items() if not k.startswith(SAMPLES)})
    return model.eval()
