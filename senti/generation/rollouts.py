"""Monte Carlo roll-outs: the penalty of every token of a sampled sentence (SentiGAN's Eq. 3)."""

from collections.abc import Callable

import torch
from torch import Tensor

from senti.wordlevel.decoder import State, chosen
from senti.wordlevel.decoding import Writer
from senti.wordlevel.language import END

Penalty = Callable[[Tensor], Tensor]  # sentences (rows, max_tokens) to 1 − D_i (rows,)
CPU_ROWS, GPU_ROWS = 4096, 65536  # roll-outs made together
SCORED_ROWS = 256


def prefix_states(writer: Writer, tokens: Tensor, start: State) -> State:
    """The state after each token, read once. Row t × batch + b is sentence b up to token t."""
    state, states = writer.begin(start), []
    for column in tokens.T:
        states.append(state := writer.step(column, state))
    return State.join(states)


def scored(sentences: Tensor, penalty: Penalty) -> Tensor:
    """On a CPU, repeats are scored once, and few rows at a time so that they stay in the cache."""
    if not sentences.is_cpu:
        return penalty(sentences)
    different: dict[bytes, int] = {}
    which = torch.tensor(
        [different.setdefault(row.tobytes(), i) for i, row in enumerate(sentences.numpy())]
    )
    firsts, which = which.unique(return_inverse=True)
    return torch.cat([penalty(part) for part in sentences[firsts].split(SCORED_ROWS)])[which]


@torch.no_grad()
def token_penalties(
    writer: Writer, tokens: Tensor, start: State, penalty: Penalty, rollouts: int
) -> Tensor:
    """V (batch, max_tokens) for `tokens` drawn from `start`, and zero after a sentence's end.

    V[b, t] is the mean penalty of `rollouts` completions of tokens 0..t. Where token t ends the
    sentence there is nothing to complete, and it is the sentence's own penalty.

    A roll-out that draws the sentence's own next token has become a roll-out of the next prefix, so
    it takes the penalty of one of those. The completions behind each V stay independent.
    """
    batch, length = tokens.shape
    values = penalty(tokens)[:, None, None].repeat(1, length, rollouts)
    follows = torch.zeros_like(values, dtype=torch.bool)
    last, sentence = (tokens[:, :-1] != END).T.nonzero().unbind(1)  # prefixes that go on
    states = prefix_states(writer, tokens, start)
    columns = torch.arange(length, device=tokens.device)
    prefixes = tokens[sentence].masked_fill(columns > last[:, None], END)

    step = max((CPU_ROWS if tokens.is_cpu else GPU_ROWS) // rollouts, 1)
    for first in range(0, len(last), step):
        place, own = last[first : first + step], sentence[first : first + step]
        node = torch.arange(len(own), device=tokens.device).repeat_interleave(rollouts)
        state = states.take(place * batch + own)
        given, known = place[node] + 1, tokens[own, place + 1][node]
        completed = writer.complete(prefixes[first + node], given, state, node, known)
        drawn = completed.gather(1, given[:, None])[:, 0]
        follows[own, place] = (drawn == known).view(-1, rollouts)
        values[own, place] = scored(completed, penalty).view(-1, rollouts)
    for t in reversed(range(length - 1)):
        values[:, t] = torch.where(follows[:, t], values[:, t + 1], values[:, t])
    return values.mean(2) * chosen(tokens)
