"""Restore each sentence with its label's decoder, from a code that hides the label."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.training.epochs import Batches, fit
from senti.training.job import Data
from senti.training.trainer import Trainer
from senti.transfer.mae.model import Model
from senti.transfer.mae.settings import Settings
from senti.transfer.selection import validation_score


def adversarial_losses(adversary: nn.Module, code: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """The adversary's error, which trains only it, and its entropy, which trains only the code."""
    error = F.cross_entropy(adversary(code.detach()).float(), labels)
    frozen = {name: weight.detach() for name, weight in adversary.named_parameters()}
    log_p = torch.func.functional_call(adversary, frozen, code).float().log_softmax(1)
    return error, -(log_p.exp() * log_p).sum(1).mean()


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
    examples = model.examples(data.train)

    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        code = model.code(tokens)
        error, entropy = adversarial_losses(model.adversary, code, labels)
        trainer.record(adversary_loss=error.detach())
        nll = model.decoder_for(int(labels[0])).sentence_nll(tokens, model.state(code)).mean()
        return nll + error - settings.adversary_weight * entropy

    groups = examples.lengths * len(model.language.labels) + examples.labels
    validate = validation_score(model, data, trainer, settings.enough_accuracy)
    batches, rate = Batches(groups, settings.batch_size), settings.learning_rate
    fit(trainer, "auto-encoder", model, loss, batches, settings.epochs, rate, 0.3, validate)
    return model
