"""SeqGAN's synthetic language: a fixed random LSTM whose likelihood is known exactly."""

import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from senti.errors import SentiError

LENGTH = 20
CHUNK = 200
State = tuple[Tensor, Tensor]


class ArraysOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.split(".")[0] == "numpy":
            allowed = {
                "_reconstruct": np.empty(0).__reduce__()[0],
                "ndarray": np.ndarray,
                "dtype": np.dtype,
            }
            if name in allowed:
                return allowed[name]
        raise pickle.UnpicklingError(f"it holds {module}.{name}, which is no array")


def random_weights(words: int, size: int = 8) -> list[np.ndarray]:
    """A small oracle made as SeqGAN's was, from standard normal weights."""
    shapes = [(words, size), *[(size, size), (size, size), (size,)] * 4, (size, words), (words,)]
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape, np.float32) for shape in shapes]


def sequences(texts: Iterable[str]) -> Tensor:
    """The oracle's words are numbers: tokens (texts, length)."""
    return torch.tensor([list(map(int, text.split())) for text in texts])


class Oracle:
    def __init__(self, path: Path) -> None:
        """The file lists the embedding; W, U and b of four gates; the output's weight and bias."""
        try:
            with path.open("rb") as stream:
                arrays = [torch.tensor(array) for array in ArraysOnly(stream).load()]
            self.embedding, *gates, self.output, self.bias = arrays
        except (pickle.UnpicklingError, EOFError, TypeError, ValueError) as error:
            raise SentiError(f"{path} is not an oracle: {error}") from error
        self.w, self.u, self.b = (torch.cat(gates[i::3], -1) for i in range(3))

    def begin(self, rows: int) -> tuple[Tensor, State]:
        zeros = torch.zeros(rows, len(self.u))
        return self.step(torch.zeros(rows, dtype=torch.long), (zeros, zeros))

    def step(self, tokens: Tensor, state: State) -> tuple[Tensor, State]:
        """Logits of the next token (rows, words), and the next state."""
        gates = self.embedding[tokens] @ self.w + state[0] @ self.u + self.b
        enter, keep, show, candidate = gates.chunk(4, 1)
        cell = keep.sigmoid() * state[1] + enter.sigmoid() * candidate.tanh()
        hidden = show.sigmoid() * cell.tanh()
        return torch.addmm(self.bias, hidden, self.output), (hidden, cell)

    def sample(self, count: int, seed: int) -> Iterator[list[int]]:
        generator = torch.Generator().manual_seed(seed)
        for first in range(0, count, CHUNK):
            (logits, state), columns = self.begin(min(CHUNK, count - first)), []
            for _ in range(LENGTH):
                sums = logits.softmax(1).cumsum(1)
                shares = 1 - torch.rand(len(sums), 1, generator=generator)
                columns.append(torch.searchsorted(sums, shares * sums[:, -1:])[:, 0])
                logits, state = self.step(columns[-1], state)
            yield from torch.stack(columns, 1).tolist()

    def nll(self, sequences: Tensor) -> float:
        """The mean over all tokens of `sequences` (rows, length)."""
        total = 0.0
        for chunk in sequences.split(CHUNK):
            logits, state = self.begin(len(chunk))
            for column in chunk.T:
                total += float(torch.nn.functional.cross_entropy(logits, column, reduction="sum"))
                logits, state = self.step(column, state)
        return total / sequences.numel()
