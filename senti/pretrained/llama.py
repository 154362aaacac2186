"""The Llama network (Touvron et al. 2023) with low-rank adapters (Hu et al. 2022).

On a CPU it trains and samples about twice as fast as the one in transformers, which a test compares
it with: projections are joined, and attention is written for many short texts.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch import Tensor, nn

from senti.errors import SentiError
from senti.pretrained import ADAPTER_SCALE

PROJECTIONS = {
    "attend": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "attended": ["self_attn.o_proj"],
    "widen": ["mlp.gate_proj", "mlp.up_proj"],
    "narrow": ["mlp.down_proj"],
}
UNSUPPORTED = ("attention_bias", "mlp_bias", "rope_scaling")
GROWTH = 8  # tokens


def llama_config(folder: Path) -> dict:
    config = json.loads((folder / "config.json").read_bytes())
    config |= config.get("rope_parameters") or {}
    is_plain = not any(map(config.get, UNSUPPORTED)) and config.get("rope_type") in (
        None,
        "default",
    )
    if (
        config.get("model_type") != "llama"
        or not is_plain
        or not (folder / "model.safetensors").is_file()
    ):
        raise SentiError(
            f"a generator's base must be a plain Llama model in one safetensors file, such as "
            f"SmolLM2; {folder} is not"
        )
    return config


class Positions(NamedTuple):
    places: slice
    cos: Tensor  # (length, head size), of the rotary angles
    sin: Tensor  # likewise, and negative in the first half
    mask: Tensor  # (heads of a group × length, room): −∞ for what lies ahead


class Memory:
    """Each layer's keys and values (2, rows, groups, room, head size), of `length` tokens."""

    def __init__(self, layers: list[Tensor]) -> None:
        self.layers, self.length = layers, 0

    def make_room(self, more: int) -> int:
        """It grows in steps, since copying it for each token would take a quarter of the time."""
        self.length += more
        if (missing := self.length - self.layers[0].shape[3]) > 0:
            for number, layer in enumerate(self.layers):
                self.layers[number] = F.pad(layer, (0, 0, 0, max(missing, GROWTH)))
        return self.layers[0].shape[3]

    def keep(self, rows: Tensor) -> None:
        for number, layer in enumerate(self.layers):
            self.layers[number] = layer.index_select(1, rows)


class Projection(nn.Module):
    """W x + 2 · up · down · x, where W is frozen."""

    weight: Tensor

    def __init__(self, weight: Tensor, rank: int) -> None:
        super().__init__()
        self.register_buffer("weight", weight, persistent=False)
        outputs, inputs = weight.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))
        self.is_folded = False

    def forward(self, x: Tensor) -> Tensor:
        plain = x @ self.weight.T
        if self.is_folded:
            return plain
        down, up = self.down.to(x.dtype), self.up.to(x.dtype)
        return plain.addmm_(x @ down.T, up.T, alpha=ADAPTER_SCALE)

    @torch.no_grad()
    def fold(self) -> None:
        folded = self.weight.float().addmm(self.up, self.down, alpha=ADAPTER_SCALE)
        self.weight, self.is_folded = folded.to(self.weight.dtype), True


class Layer(nn.Module):
    attend: Projection
    attended: Projection
    widen: Projection
    narrow: Projection
    norms: Tensor

    def __init__(self, weights: Mapping[str, Tensor], name: str, config: dict, rank: int) -> None:
        super().__init__()
        for own, parts in PROJECTIONS.items():
            joined = torch.cat([weights[f"{name}.{part}.weight"] for part in parts])
            self.add_module(own, Projection(joined, rank))
        norms = [weights[f"{name}.{n}_layernorm.weight"] for n in ("input", "post_attention")]
        self.register_buffer("norms", torch.stack(norms), persistent=False)
        self.heads, self.groups = config["num_attention_heads"], config["num_key_value_heads"]
        self.epsilon = config["rms_norm_eps"]

    def forward(self, x: Tensor, at: Positions, memory: Tensor | None) -> Tensor:
        """States (rows × length, size). Their keys and values go into `memory`, if there is one."""
        length, head_size = at.cos.shape
        projected = self.attend(F.rms_norm(x, x.shape[1:], self.norms[0], self.epsilon))
        heads = projected.view(-1, length, self.heads + 2 * self.groups, head_size).transpose(1, 2)
        turned, value = heads.split([self.heads + self.groups, self.groups], 1)
        turned = torch.addcmul(turned * at.cos, turned.roll(head_size // 2, 3), at.sin)
        query, key = turned.split([self.heads, self.groups], 1)
        if memory is not None:
            memory[0, :, :, at.places], memory[1, :, :, at.places] = key, value
            key, value = memory
        # The heads that share a key are one matrix. For short texts this beats torch's own kernel.
        scores = (query.reshape(len(query), self.groups, -1, head_size) / head_size**0.5) @ key.mT
        mixed = ((scores + at.mask).softmax(3) @ value).view_as(query).transpose(1, 2)
        x = x + self.attended(mixed.reshape(len(x), -1))
        gate, up = self.widen(F.rms_norm(x, x.shape[1:], self.norms[1], self.epsilon)).chunk(2, 1)
        return x + self.narrow(F.silu(gate) * up)


class Llama(nn.Module):
    """Its parameters, and so its `state_dict`, are the adapters alone."""

    embedding: Tensor
    output: Tensor
    norm: Tensor

    def __init__(self, folder: Path, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.config = config = llama_config(folder)
        weights = {k: v.to(dtype) for k, v in load_file(folder / "model.safetensors").items()}
        names = (f"model.layers.{number}" for number in range(config["num_hidden_layers"]))
        self.layers = nn.ModuleList(Layer(weights, name, config, rank) for name in names)
        # Copies, or the whole file would stay in memory beside the joined projections.
        rest = {name: tensor.clone() for name, tensor in weights.items() if ".layers." not in name}
        embedding = rest["model.embed_tokens.weight"]
        output, norm = rest.get("lm_head.weight", embedding), rest["model.norm.weight"]
        for name, tensor in {"embedding": embedding, "output": output, "norm": norm}.items():
            self.register_buffer(name, tensor, persistent=False)
        self.head_size = config.get("head_dim") or len(norm) // config["num_attention_heads"]

    def positions(self, first: int, length: int, room: int) -> Positions:
        speeds = self.config["rope_theta"] ** -(torch.arange(0, self.head_size, 2) / self.head_size)
        angles = torch.arange(first, first + length).outer(speeds)
        cos, sin = angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], 1)
        future = torch.full((length, room), -torch.inf).triu(first + 1)
        sharing = self.config["num_attention_heads"] // self.config["num_key_value_heads"]
        parts = (part.to(self.norm) for part in (cos, sin, future.repeat(sharing, 1)))
        return Positions(slice(first, first + length), *parts)

    def new_memory(self) -> Memory:
        """For one row."""
        empty = self.norm.new_zeros(2, 1, self.config["num_key_value_heads"], 0, self.head_size)
        return Memory([empty] * len(self.layers))

    def forward(self, tokens: Tensor, memory: Memory | None = None) -> Tensor:
        """Tokens (rows, length) to states (rows × length, size). They go on from `memory`."""
        first, length = memory.length if memory else 0, tokens.shape[1]
        at = self.positions(first, length, memory.make_room(length) if memory else length)
        x = self.embedding[tokens.flatten()]
        for number, layer in enumerate(self.layers):
            x = layer(x, at, memory.layers[number] if memory else None)
        return F.rms_norm(x, x.shape[1:], self.norm, self.config["rms_norm_eps"])

    def fold(self) -> None:
        """Adding the adapters to the weights makes it faster, and ends its learning."""
        for module in self.modules():
            if isinstance(module, Projection):
                module.fold()
