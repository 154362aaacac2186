"""Writing sentences word by word, from their start or from any prefix."""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.corpus.language import END
from senti.nn.choice import NOISE, Greedy, Random
from senti.nn.decoder import Decoder, State


def chooser(decoder: Decoder, temperature: float = 1.0) -> Greedy | Random:
    """Temperature 0 is greedy. Shapes depend on the words drawn only on a CPU."""
    on_cpu = decoder.embedding.weight.is_cpu
    if temperature == 0:
        return Greedy(decoder.output, on_cpu)
    return Random(decoder.output, on_cpu, temperature)


@torch.no_grad()
def complete(
    decoder: Decoder, choose: Greedy | Random, tokens: Tensor, given: Tensor, state: State
) -> Tensor:
    """Finish each row of `tokens` (rows, max_tokens) from its first `given` (rows,) tokens.

    `state` has read those tokens, and what follows them must be END.
    """
    limit, device = decoder.max_tokens, tokens.device
    tokens = F.pad(tokens, (0, 1))  # finished rows write into this spare column
    noise = 1 - torch.rand(limit, len(tokens), NOISE, device=device)
    rows, position = torch.arange(len(tokens), device=device), given
    for step in range(limit):
        words = choose(state.hidden, position >= decoder.min_tokens, noise[step, rows])
        tokens[rows, position] = words
        position = torch.where(words == END, limit, position + 1).clamp(max=limit)
        if choose.shortcuts:
            live = (position < limit).nonzero()[:, 0]
            if not len(live):
                break
            if len(live) < len(rows):
                rows, position, words = rows[live], position[live], words[live]
                state = state.take(live)
        state = decoder.step(words, state)
    return tokens[:, :limit]


@torch.no_grad()
def decode(decoder: Decoder, state: State, temperature: float = 1.0) -> Tensor:
    """A whole sentence (rows, max_tokens) from each starting state."""
    tokens = torch.full((len(state.hidden), decoder.max_tokens), END, device=state.hidden.device)
    started, given = decoder.step(tokens[:, 0], state), torch.zeros_like(tokens[:, 0])
    return complete(decoder, chooser(decoder, temperature), tokens, given, started)
