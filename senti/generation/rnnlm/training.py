"""Maximum likelihood: first on every sentence, then a copy of that model for each label."""

from torch import Tensor

from senti.generation.per_label import fit_per_label
from senti.generation.rnnlm.model import Model
from senti.generation.rnnlm.settings import Settings
from senti.training.job import Data
from senti.training.trainer import Trainer


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)

    def loss(label: int, tokens: Tensor) -> Tensor:
        decoder, state = model.start(label, len(tokens))
        return decoder.sentence_nll(tokens, state).mean()

    def keep_samples() -> None:
        model.keep_samples(trainer.samples, settings.curve_samples)

    fit_per_label(model.decoders, loss, model.examples(data.train), settings, trainer, keep_samples)
    return model.eval()
