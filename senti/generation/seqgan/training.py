"""Each label's generator maximises log G times the reward of a binary discriminator."""

from senti.generation.adversarial import Game
from senti.generation.discriminator import MultiClass, OnePerLabel
from senti.generation.generator import Generator
from senti.generation.objectives import reward
from senti.generation.seqgan.model import Model
from senti.generation.seqgan.settings import Settings
from senti.training.job import Data
from senti.training.model_file import load_model
from senti.training.trainer import Trainer


def train(settings: Settings, data: Data, trainer: Trainer) -> Generator:
    model = load_model(data.files["start"], Model).to(trainer.device)
    words, k = len(model.language.words), len(model.language.labels)
    discriminator = OnePerLabel(k, lambda _: MultiClass(words, 1, settings))
    judge = None if settings.constant_reward else discriminator
    return Game(model, judge, reward, model.examples(data.train), settings, trainer).play()
