"""RNNLM: an LSTM language model for each label, and the start of the GANs."""

from torch import Tensor

from senti.training.trainer import Data, Trainer
from senti.wordlevel.generator import LabelLstms, LstmSettings, fit_per_label

Settings = LstmSettings


class Rnnlm(LabelLstms):
    """Trained by maximum likelihood: first on every sentence, then a copy for each label."""


def train(settings: Settings, data: Data, trainer: Trainer) -> Rnnlm:
    model = Rnnlm.untrained(settings, data, trainer)

    def loss(label: int, tokens: Tensor) -> Tensor:
        decoder, state = model.start(label, len(tokens))
        return decoder.sentence_nll(tokens, state).mean()

    def keep_samples() -> None:
        model.keep_samples(trainer.samples, settings.curve_samples)

    fit_per_label(model.decoders, loss, model.examples(data.train), settings, trainer, keep_samples)
    return model.eval()
