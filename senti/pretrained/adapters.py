"""Low-rank adapters (Hu et al. 2022): all that is trained and stored of a pretrained model."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import peft
import torch
import transformers
from torch import Tensor

from senti.pretrained import ADAPTER_SCALE
from senti.pretrained.bases import Base


def pretrained(kind: Any, base: Base, **options: Any) -> Any:
    """The base as a model of the transformers class `kind`, loaded quietly."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return kind.from_pretrained(base.folder(), **options)


def adapted(model: Any, rank: int, weights: Mapping[str, Tensor] | None = None) -> Any:
    """`model`, frozen but for an adapter on each linear layer. `merge_and_unload` folds it in."""
    config = peft.LoraConfig(r=rank, lora_alpha=ADAPTER_SCALE * rank, target_modules="all-linear")
    model = peft.get_peft_model(model, config)
    if weights:
        peft.set_peft_model_state_dict(model, dict(weights))
    return model


def adapter_weights(model: Any) -> dict[str, Tensor]:
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    return {name: weight.detach().to("cpu", torch.float16) for name, weight in weights.items()}


def merged(model: Any, rank: int, arrays: Mapping[str, np.ndarray]) -> Any:
    """`model` with a stored adapter folded into its weights."""
    return adapted(model, rank, tensors(arrays)).merge_and_unload()


def tensors(arrays: Mapping[str, np.ndarray]) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}
