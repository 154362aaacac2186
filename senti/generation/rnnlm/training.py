"""Maximum likelihood: first on every sentence, then a copy of that model for each label."""

import torch
from torch import Tensor

from senti.generation.rnnlm.model import Model
from senti.generation.rnnlm.settings import Settings
from senti.nn.epochs import Batches, fit
from senti.nn.job import Data
from senti.nn.trainer import Trainer


def fit_decoder(
    model: Model, label: int, tokens: Tensor, phase: str, epochs: int, cooldown: float, trainer: Trainer
) -> None:
    def loss(rows: Tensor) -> Tensor:
        decoder, state = model.start(label, len(rows))
        return decoder.sentence_nll(tokens[rows], state).mean()

    # Lengths are mixed: batches of one length would leave the last one's mark on the samples.
    batches = Batches(torch.zeros(len(tokens)), model.settings.batch_size)
    rate = model.settings.learning_rate
    fit(trainer, phase, model.decoders[label], loss, batches, epochs, rate, cooldown)


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
    tokens, labels = model.examples(data.train)
    fit_decoder(model, 0, tokens, "all labels", settings.shared_epochs, 0, trainer)
    for decoder in model.decoders[1:]:
        decoder.load_state_dict(model.decoders[0].state_dict())
    for label, name in enumerate(model.language.labels):
        own = tokens[labels == label]
        fit_decoder(model, label, own, f"label {name}", settings.epochs, 0.5, trainer)
    return model.eval()
