from torch import Tensor

from senti.generation.per_label import fit_per_label
from senti.generation.vae.model import Model
from senti.generation.vae.settings import Settings
from senti.training.job import Data
from senti.training.trainer import Trainer


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)

    def loss(label: int, tokens: Tensor) -> Tensor:
        bound, kl = model.vaes[label](tokens, tokens[:, :0].float())
        trainer.record(kl=kl.mean())
        return bound.mean()

    fit_per_label(model.vaes, loss, model.examples(data.train), settings, trainer)
    return model.eval()
