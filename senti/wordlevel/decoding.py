"""Writing sentences word by word, from their start or from any prefix."""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.training.devices import rounded
from senti.wordlevel.choice import NOISE, Greedy, Random
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.language import END
from senti.wordlevel.stepper import Stepper


class Writer:
    """A decoder's present weights, ready to write about `rows` sentences. Temperature 0 is greedy.

    On a CPU, finished sentences leave the batch and equal ones share their work. Elsewhere every
    shape is fixed, so that the device never waits for the host.
    """

    @torch.no_grad()
    def __init__(
        self, decoder: Decoder, rows: int, temperature: float = 1.0, shortcuts: bool | None = None
    ) -> None:
        self.min_tokens, self.max_tokens = decoder.min_tokens, decoder.max_tokens
        self.words = len(decoder.embedding.weight)
        self.shortcuts = decoder.embedding.weight.is_cpu if shortcuts is None else shortcuts
        self.step = Stepper(decoder, rows * decoder.max_tokens // 2)
        self.choose = (
            Random(decoder.output, self.shortcuts, temperature)
            if temperature
            else Greedy(decoder.output, self.shortcuts)
        )

    def begin(self, state: State) -> State:
        """The state that chooses the first word."""
        return self.step(torch.full([len(state.cell)], END, device=state.cell.device), state)

    def advance(self, state: State, node: Tensor, words: Tensor) -> tuple[State, Tensor]:
        """Rows that had one state and chose one word go on sharing a state."""
        pairs, node = (node * self.words + words).unique(return_inverse=True)
        parents, parent = (pairs // self.words).unique_consecutive(return_inverse=True)
        words, state = rounded(pairs % self.words), state.take(rounded(parents))
        return self.step.branch(words, state, rounded(parent)), node

    @torch.no_grad()
    def complete(
        self, tokens: Tensor, given: Tensor, state: State, node: Tensor, known: Tensor | int = END
    ) -> Tensor:
        """Finish each row of `tokens` (rows, max_tokens) from its first `given` (rows,) tokens.

        Row `node` (rows,) of `state` has read those tokens, and what follows them must be END.
        A row whose first new word is its `known` (rows,) one stops there.
        """
        limit, device = self.max_tokens, tokens.device
        tokens = F.pad(tokens, (0, 1))  # finished rows write into this spare column
        noise = 1 - torch.rand(limit, len(tokens), NOISE, device=device)
        rows, position = torch.arange(len(tokens), device=device), given
        for step in range(limit):
            may_end = node.new_zeros(len(state.cell)).scatter_(0, node, position) >= self.min_tokens
            words = self.choose(state.hidden, node, may_end, noise[step, rows])
            tokens[rows, position] = words
            stops, known = (words == END) | (words == known), END
            position = torch.where(stops, limit, position + 1).clamp(max=limit)
            if not self.shortcuts:
                state, node = self.step(words, state.take(node)), rows
            elif len(live := (position < limit).nonzero()[:, 0]):
                rows, position = rows[live], position[live]
                state, node = self.advance(state, node[live], words[live])
            else:
                break
        return tokens[:, :limit]

    def write(self, state: State) -> Tensor:
        """A whole sentence (rows, max_tokens) from each starting state."""
        tokens = torch.full((len(state.cell), self.max_tokens), END, device=state.cell.device)
        rows = torch.arange(len(tokens), device=tokens.device)
        return self.complete(tokens, torch.zeros_like(rows), self.begin(state), rows)


def decode(decoder: Decoder, state: State, temperature: float = 1.0) -> Tensor:
    return Writer(decoder, len(state.cell), temperature).write(state)
