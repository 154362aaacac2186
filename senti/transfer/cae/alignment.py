"""Cross-alignment: the decoder's states on moved sentences should pass for those on real ones."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.wordlevel.cnn import Convolutions
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.dropout import Dropout
from senti.wordlevel.language import END


def free_run(decoder: Decoder, state: State, length: int, temperature: float) -> Tensor:
    """Hidden states (batch, length, size) when the decoder reads its own words.

    Each word is a straight-through Gumbel-softmax draw from the frequent words, which keeps a
    step as cheap as the head of the softmax; its rare class is read as the mean rare word.
    """
    head, _ = decoder.output.levels()
    frequent, rare = decoder.embedding.weight.split(decoder.output.sizes)
    choices = torch.cat([frequent, rare.mean(0, keepdim=True)]) if len(rare) else frequent
    vectors, outputs = choices[END].expand(len(state.cell), -1), []
    hidden, cell, weights = state.hidden, state.cell, list(decoder.lstm.parameters())
    for _ in range(length):
        hidden, cell = torch.lstm_cell(vectors.float(), (hidden.float(), cell.float()), *weights)
        outputs.append(hidden)
        logits = F.linear(hidden, *head).float()
        vectors = F.gumbel_softmax(logits, temperature, hard=True) @ choices
    return torch.stack(outputs, 1)


class Discriminators(nn.Module):
    """For each label, whether a sequence of states came from a real sentence of that label."""

    def __init__(self, labels: int, size: int, filters: int) -> None:
        super().__init__()
        self.judges = nn.ModuleList(
            nn.Sequential(cnn := Convolutions(size, filters), Dropout(0.5), nn.Linear(cnn.size, 1))
            for _ in range(labels)
        )

    def forward(self, states: Tensor, labels: Tensor) -> Tensor:
        """States (batch, length, size) to logits (batch,), each by the judge of its label."""
        logits = torch.zeros(len(labels), device=labels.device)
        for label, judge in enumerate(self.judges):
            rows = (labels == label).nonzero()[:, 0]
            logits = logits.index_copy(0, rows, judge(states[rows])[:, 0].float())
        return logits
