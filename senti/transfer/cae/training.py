"""Reconstruction first, then reconstruction beside the cross-alignment game."""

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.nn.decoder import shifted, with_end
from senti.nn.devices import mixed_precision
from senti.nn.epochs import Batches, Best, fit
from senti.nn.job import Data
from senti.nn.model import Examples
from senti.nn.trainer import Trainer
from senti.transfer.cae.alignment import Discriminators, free_run
from senti.transfer.cae.model import Model
from senti.transfer.cae.settings import Settings
from senti.transfer.selection import validation_score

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


def align(model: Model, examples: Examples, data: Data, trainer: Trainer) -> None:
    settings: Settings = model.settings
    k, lengths = len(model.language.labels), examples.lengths
    judges = Discriminators(k, model.decoder.lstm.hidden_size, settings.filters).to(trainer.device)
    adam, judges_adam = (
        torch.optim.Adam(part.parameters(), settings.adversarial_rate, (0.5, 0.999), fused=True)
        for part in (model, judges)
    )
    validate, best = validation_score(model, data, trainer, settings.enough_accuracy), Best(model)
    parts = {
        "model": model,
        "judges": judges,
        "adam": adam,
        "judges_adam": judges_adam,
        "best": best,
    }
    steps = settings.adversarial_steps
    for step in trainer.steps("alignment", steps, **parts):
        model.train()
        batch = examples.take(balanced_rows(examples, lengths, k, settings.batch_size))
        targets = (batch.labels + torch.randint_like(batch.labels, 1, max(k, 2))) % k
        with mixed_precision(trainer.device):
            loss, content, real = reconstruct(model, batch)
        if settings.adversary_weight:
            with mixed_precision(trainer.device):
                moved = free_run(
                    model.decoder,
                    model.state(content, targets),
                    real.shape[1],
                    settings.temperature,
                )
                errors = (
                    F.softplus(-judges(real.detach(), batch.labels)),
                    F.softplus(judges(moved.detach(), targets)),
                )
            trainer.descend(judges_adam, errors[0].mean() + errors[1].mean(), "discriminator_loss")
            by_label = [
                errors[0][batch.labels == i].mean() + errors[1][targets == i].mean()
                for i in range(k)
            ]
            if (torch.stack(by_label) < USEFUL_LOSS).all():
                with mixed_precision(trainer.device):
                    fooling = F.softplus(-judges(moved, targets)).mean()
                loss = loss + settings.adversary_weight * k * fooling
        trainer.descend(adam, loss)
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
