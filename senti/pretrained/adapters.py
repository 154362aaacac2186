"""Low-rank adapters (Hu et al. 2022): all that is trained and stored of a pretrained model."""

from collections.abc import Mapping
from typing import Any

import peft
import torch
import transformers
from torch import Tensor

from senti.pretrained.bases import Base


def pretrained(kind: Any, base: Base, **options: Any) -> Any:
    """The base as a model of the transformers class `kind`, loaded quietly."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return kind.from_pretrained(base.folder(), **options)


def adapted(model: Any, rank: int, weights: Mapping[str, Tensor] | None = None) -> Any:
    """`model`, frozen but for an adapter on each linear layer. `merge_and_unload` folds it in."""
    config = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    model = peft.get_peft_model(model, config)
    if weights:
        peft.set_peft_model_state_dict(model, dict(weights))
    return model


def adapter_weights(model: Any) -> dict[str, Tensor]:
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    return {name: weight.detach().to("cpu", torch.float16) for name, weight in weights.items()}
