"""CAE: Shen et al. 2017, Style Transfer from Non-Parallel Text by Cross-Alignment.

Reconstruction comes first, and then a game beside it: the decoder's states on moved sentences
should pass for those on real ones.
"""

import math
from collections.abc import Callable
from functools import partial

import torch
import torch.nn.functional as F
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.settings import RewriterSettings, Share
from senti.training.devices import mixed_precision
from senti.training.trainer import Batches, Best, Data, Trainer, fit, is_due
from senti.wordlevel.classifier import Convolutions
from senti.wordlevel.decoder import Decoder, State, remembering, shifted, with_end
from senti.wordlevel.language import END, Language
from senti.wordlevel.model import Dropout, Examples
from senti.wordlevel.rewriter import EncoderDecoder, validation_score

USEFUL_LOSS = 1.2  # a discriminator that does worse has nothing to teach


class Settings(RewriterSettings):
    min_count: PositiveInt = 4
    embedding_size: PositiveInt = 128
    label_size: PositiveInt = 128  # of the state's part that holds the label
    content_size: PositiveInt = 64  # and of the part that holds the content
    head_size: int = Field(512, ge=3)
    dropout: Share = 0.3  # of the inputs
    filters: PositiveInt = 32  # of each width, in a discriminator
    temperature: PositiveFloat = 1.0  # of the Gumbel-softmax
    adversary_weight: NonNegativeFloat = 1.25
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 3e-3
    epochs: NonNegativeInt = 1  # of reconstruction alone
    adversarial_rate: PositiveFloat = 1e-3
    adversarial_steps: PositiveInt = 1200
    checks: PositiveInt = 10  # on validation data, during those steps


class Cae(EncoderDecoder):
    """An auto-encoder whose state is a label part beside a content part."""

    settings: Settings

    def __init__(self, language: Language, settings: Settings) -> None:
        super().__init__(language, settings)
        size, hidden = settings.embedding_size, settings.label_size + settings.content_size
        self.encoder = remembering(nn.LSTM(size, hidden, batch_first=True))
        self.decoder = Decoder(language, size, hidden, settings.head_size, embedding_std=0.5)
        remembering(self.decoder.lstm)
        self.label_parts = nn.Embedding(len(language.labels), settings.label_size)
        self.dropout = Dropout(settings.dropout)

    def embed(self, tokens: Tensor) -> Tensor:
        return self.dropout(self.decoder.embedding(tokens))

    def content(self, tokens: Tensor) -> Tensor:
        """Unpadded tokens (batch, length) to z (batch, content_size)."""
        _, (_, cell) = self.encoder(self.embed(tokens))
        return cell[0, :, self.settings.label_size :]

    def state(self, content: Tensor, labels: Tensor) -> State:
        cell = torch.cat([self.label_parts(labels), content.float()], 1)
        return State.of(cell.tanh(), cell)

    def start(self, tokens: Tensor, label: int) -> State:
        return self.state(self.content(tokens), torch.full_like(tokens[:, 0], label))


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


def reconstruct(model: Cae, batch: Examples) -> tuple[Tensor, Tensor, Tensor]:
    """The loss, the content (batch, content_size) and the teacher-forced states."""
    content = model.content(batch.tokens)
    targets = with_end(batch.tokens, model.language.max_tokens)
    states, _ = model.decoder.read(
        model.embed(shifted(targets)), model.state(content, batch.labels)
    )
    return model.decoder.nll_from(states, targets).sum(1).mean(), content, states


def balanced_rows(examples: Examples, lengths: Tensor, labels: int, size: int) -> Tensor:
    """Sentences of one length, as many of each label as there are any."""
    same = lengths == lengths[torch.randint(len(lengths), ())]
    pools = [(same & (examples.labels == label)).nonzero()[:, 0] for label in range(labels)]
    return torch.cat(
        [p[torch.randint(len(p), (math.ceil(size / labels),))] for p in pools if len(p)]
    )


def adversarial_loss(
    model: Cae, batch: Examples, judges: Discriminators, teach_judges: Callable[[Tensor], None]
) -> Tensor:
    """The model's loss, once the discriminators have had their step on the same batch."""
    settings, k = model.settings, len(model.labels)
    targets = (batch.labels + torch.randint_like(batch.labels, 1, max(k, 2))) % k  # any other label
    with mixed_precision(model.device):
        loss, content, real = reconstruct(model, batch)
        if not settings.adversary_weight:
            return loss
        start = model.state(content, targets)
        moved = free_run(model.decoder, start, real.shape[1], settings.temperature)
        on_real = F.softplus(-judges(real.detach(), batch.labels))
        on_moved = F.softplus(judges(moved.detach(), targets))
    teach_judges(on_real.mean() + on_moved.mean())
    errors = [on_real[batch.labels == i].mean() + on_moved[targets == i].mean() for i in range(k)]
    if not (torch.stack(errors) < USEFUL_LOSS).all():
        return loss
    with mixed_precision(model.device):
        return loss + settings.adversary_weight * k * F.softplus(-judges(moved, targets)).mean()


def align(model: Cae, examples: Examples, data: Data, trainer: Trainer) -> None:
    settings = model.settings
    k, lengths = len(model.labels), examples.lengths
    judges = Discriminators(k, model.decoder.lstm.hidden_size, settings.filters).to(trainer.device)
    adam, judges_adam = (
        torch.optim.Adam(part.parameters(), settings.adversarial_rate, (0.5, 0.999), fused=True)
        for part in (model, judges)
    )
    teach_judges = partial(trainer.descend, judges_adam, name="discriminator_loss")
    validate, best = validation_score(model, data, trainer), Best(model)
    steps = settings.adversarial_steps
    parts = {"model": model, "judges": judges, "adam": adam, "judges_adam": judges_adam}
    for step in trainer.steps("alignment", steps, best=best, **parts):
        model.train()
        batch = examples.take(balanced_rows(examples, lengths, k, settings.batch_size))
        trainer.descend(adam, adversarial_loss(model, batch, judges, teach_judges))
        if is_due(step, steps, settings.checks):
            model.eval()
            best.offer(validate())
    best.restore()


def train(settings: Settings, data: Data, trainer: Trainer) -> Cae:
    model = Cae.untrained(settings, data, trainer)
    examples = model.examples(data.train)

    def loss(rows: Tensor) -> Tensor:
        return reconstruct(model, examples.take(rows))[0]

    batches = Batches(examples.lengths, settings.batch_size)
    fit(trainer, "reconstruction", model, loss, batches, settings.epochs, settings.learning_rate)
    align(model, examples, data, trainer)
    return model.eval()
