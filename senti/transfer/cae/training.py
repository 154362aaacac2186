"""Reconstruction first, then reconstruction beside the cross-alignment game."""

from collections.abc import Callable
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.training.devices import mixed_precision
from senti.training.epochs import Batches, Best, fit
from senti.training.job import Data
from senti.training.trainer import Trainer
from senti.transfer.cae.alignment import Discriminators, free_run
from senti.transfer.cae.model import Model
from senti.transfer.cae.settings import Settings
from senti.transfer.selection import validation_score
from senti.wordlevel.decoder import shifted, with_end
from senti.wordlevel.model import Examples

USEFUL_LOSS = 1.2  # a discriminator that does worse has nothing to teach


def reconstruct(model: Model, batch: Examples) -> tuple[Tensor, Tensor, Tensor]:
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
    return torch.cat([p[torch.randint(len(p), (-(-size // labels),))] for p in pools if len(p)])


def adversarial_loss(
    model: Model, batch: Examples, judges: Discriminators, teach_judges: Callable[[Tensor], None]
) -> Tensor:
    """The model's loss, once the discriminators have had their step on the same batch."""
    settings, k = model.settings, len(model.language.labels)
    targets = (batch.labels + torch.randint_like(batch.labels, 1, max(k, 2))) % k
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


def align(model: Model, examples: Examples, data: Data, trainer: Trainer) -> None:
    settings: Settings = model.settings
    k, lengths = len(model.language.labels), examples.lengths
    judges = Discriminators(k, model.decoder.lstm.hidden_size, settings.filters).to(trainer.device)
    adam, judges_adam = (
        torch.optim.Adam(part.parameters(), settings.adversarial_rate, (0.5, 0.999), fused=True)
        for part in (model, judges)
    )
    teach_judges = partial(trainer.descend, judges_adam, name="discriminator_loss")
    validate, best = validation_score(model, data, trainer, settings.enough_accuracy), Best(model)
    steps = settings.adversarial_steps
    parts = {"model": model, "judges": judges, "adam": adam, "judges_adam": judges_adam}
    for step in trainer.steps("alignment", steps, best=best, **parts):
        model.train()
        batch = examples.take(balanced_rows(examples, lengths, k, settings.batch_size))
        trainer.descend(adam, adversarial_loss(model, batch, judges, teach_judges))
        if (step + 1) * settings.checks // steps > step * settings.checks // steps:
            model.eval()
            best.offer(*validate())
    best.restore()


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
    examples = model.examples(data.train)

    def loss(rows: Tensor) -> Tensor:
        return reconstruct(model, examples.take(rows))[0]

    batches = Batches(examples.lengths, settings.batch_size)
    fit(trainer, "reconstruction", model, loss, batches, settings.epochs, settings.learning_rate)
    align(model, examples, data, trainer)
    return model.eval()
