"""BERT, RoBERTa and DeBERTa-v3, for reading only. Tests compare them with transformers' own.

They start far sooner, pad nothing, and weigh only those distances that a text has.
"""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from tqdm import tqdm

from senti.pretrained import ADAPTER_SCALE
from senti.pretrained.bases import Base
from senti.training.devices import CPU, mixed_precision, working_dtype

BATCH_TOKENS = 2048
Layer = Callable[[Tensor], Tensor]
# A batch is its texts' tokens in one row. Each block of it is (texts, length): texts of one length.
Blocks = Sequence[torch.Size]
BatchLayer = Callable[[Tensor, Blocks], Tensor]


def apart(states: Tensor, blocks: Blocks) -> list[Tensor]:
    """(tokens, size) to a tensor (texts, length, size) for each block."""
    parts = states.split([block.numel() for block in blocks])
    return [part.unflatten(0, block) for part, block in zip(parts, blocks, strict=True)]


def batches(texts: Iterable[list[int]]) -> Iterator[list[list[int]]]:
    batch, size = [], 0
    for tokens in texts:
        batch.append(tokens)
        if (size := size + len(tokens)) >= BATCH_TOKENS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@cache
def distances(length: int, buckets: int, longest: int) -> tuple[Tensor, Tensor]:
    """Rows of DeBERTa's table that a text needs, and each pair's place (length, length) there.

    Near distances have a row each, and far ones share rows on a logarithmic scale.
    """
    offset, near = torch.arange(length)[:, None] - torch.arange(length), buckets // 2
    far = near + ((offset.abs() / near).log() / math.log((longest - 1) / near) * (near - 1)).ceil()
    bucket = offset.where(offset.abs() <= near, far * offset.sign()).long()
    return (buckets + bucket).clamp(0, 2 * buckets - 1).unique(return_inverse=True)


class Encoder:
    """`adapter` holds peft's matrices A and B."""

    def __init__(self, base: Base, adapter: Mapping[str, Tensor] | None = None) -> None:
        folder, self.name = base.folder(), base.name
        self.config = json.loads((folder / "config.json").read_bytes())
        self.kind, self.heads = self.config["model_type"], self.config["num_attention_heads"]
        self.tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokeniser.no_padding()
        self.tokeniser.no_truncation()
        self.weights = {
            name.removeprefix("roberta.").removeprefix("deberta.").replace("_proj.", "."): weight
            for name, weight in load_file(folder / "model.safetensors").items()
        }
        self.adapter = {k.removeprefix("base_model.model."): v for k, v in (adapter or {}).items()}
        with mixed_precision(CPU):
            self.dtype = working_dtype(CPU)

    def stored(self, name: str) -> tuple[Tensor, Tensor]:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        if f"{name}.lora_A.weight" in self.adapter:
            down, up = (self.adapter[f"{name}.lora_{part}.weight"].float() for part in "AB")
            weight = weight.addmm(up, down, alpha=ADAPTER_SCALE)
        return weight, bias

    def linear(self, name: str) -> Layer:
        weight, bias = (tensor.to(self.dtype) for tensor in self.stored(name))
        return partial(F.linear, weight=weight, bias=bias)

    def norm(self, name: str) -> Layer:
        weight, bias = self.stored(f"{name}.LayerNorm")
        return lambda x: F.layer_norm(x, weight.shape, weight, bias, self.config["layer_norm_eps"])

    def by_head(self, states: Tensor) -> Tensor:
        """(..., length, size) to (..., heads, length, size of a head)."""
        return states.unflatten(-1, (self.heads, -1)).transpose(-2, -3)

    def attention(self, name: str) -> BatchLayer:
        query, key, value = (self.linear(f"{name}.{part}") for part in ("query", "key", "value"))
        attend: Any = F.scaled_dot_product_attention
        if self.kind == "deberta-v2":
            table = self.norm("encoder")(self.weights["encoder.rel_embeddings.weight"])
            tables = (self.by_head(project(table.to(self.dtype))) for project in (query, key))
            attend = partial(self.disentangled, *tables)

        def attended(states: Tensor, blocks: Blocks) -> Tensor:
            parts = (map(self.by_head, apart(f(states), blocks)) for f in (query, key, value))
            mixed = [block.transpose(1, 2).flatten(0, 1) for block in map(attend, *parts)]
            return torch.cat(mixed).flatten(1)

        return attended

    def disentangled(
        self, distance_queries: Tensor, distance_keys: Tensor, q: Tensor, k: Tensor, v: Tensor
    ) -> Tensor:
        """DeBERTa's attention (He et al. 2021): word to word, word to distance, and the reverse."""
        sizes = self.config["position_buckets"], self.config["max_position_embeddings"]
        rows, places = distances(q.shape[2], *sizes)
        places, scale = places.expand(*q.shape[:2], -1, -1), (3 * q.shape[3]) ** -0.5
        product = partial(torch.einsum, "bhld,hrd->bhlr")
        to_distance = product(q, distance_keys[:, rows]).gather(3, places)
        from_distance = product(k, distance_queries[:, rows]).gather(3, places.mT).mT
        bias = (to_distance + from_distance) * scale
        return F.scaled_dot_product_attention(q, k, v, bias, scale=scale)

    def layer(self, name: str) -> BatchLayer:
        attend = self.attention(f"{name}.attention.self")
        parts = f"{name}.attention.output", f"{name}.intermediate", f"{name}.output"
        mix, widen, narrow = (self.linear(f"{part}.dense") for part in parts)
        first_norm, second_norm = self.norm(parts[0]), self.norm(parts[2])

        def forward(states: Tensor, blocks: Blocks) -> Tensor:
            states = first_norm(mix(attend(states, blocks)).add_(states))
            return second_norm(narrow(F.gelu(widen(states))).add_(states))

        return forward

    def embedded(self, tokens: Tensor) -> Tensor:
        """(texts, length) to (tokens, size)."""
        states = self.weights["embeddings.word_embeddings.weight"][tokens]
        if self.kind != "deberta-v2":
            first = self.config["pad_token_id"] + 1 if self.kind == "roberta" else 0
            positions = self.weights["embeddings.position_embeddings.weight"][first:]
            states += positions[: tokens.shape[1]]
            states += self.weights["embeddings.token_type_embeddings.weight"][0]
        return self.norm("embeddings")(states).flatten(0, 1).to(self.dtype)

    def states(self, batch: Sequence[list[int]], layers: Sequence[BatchLayer]) -> list[Tensor]:
        """The last layer's states (texts, length, size), for each run of texts of one length."""
        runs = [torch.tensor(list(run)) for _, run in groupby(batch, len)]
        states, blocks = torch.cat(list(map(self.embedded, runs))), [run.shape for run in runs]
        for layer in layers:
            states = layer(states, blocks)
        return apart(states.float(), blocks)

    def pooled(self, inputs: Sequence[Any], pool: Layer) -> Tensor:
        """(inputs, size) for texts or pairs of texts. Each distinct one is read once."""
        depth = self.config["num_hidden_layers"]
        layers = [self.layer(f"encoder.layer.{number}") for number in range(depth)]
        distinct = sorted(set(inputs))
        tokens = {one: self.tokeniser.encode_batch_fast([one])[0].ids for one in distinct}
        distinct.sort(key=lambda one: len(tokens[one]), reverse=True)
        bar = tqdm(distinct, self.name, delay=2, leave=False, disable=None)
        read = (self.states(batch, layers) for batch in batches(tokens[one] for one in bar))
        found = torch.cat([pool(run) for runs in read for run in runs])
        place = {one: row for row, one in enumerate(distinct)}
        return found[[place[one] for one in inputs]]

    def means(self, texts: Sequence[str]) -> Tensor:
        """The mean state (texts, size)."""
        return self.pooled(texts, lambda states: states.mean(1))

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """(pairs, classes), from DeBERTa's head on the first token."""
        first = self.pooled(pairs, lambda states: states[:, 0].clone())
        hidden = F.gelu(F.linear(first, *self.stored("pooler.dense")))
        return F.linear(hidden, *self.stored("classifier"))
