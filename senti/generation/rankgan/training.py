from senti.generation.adversarial import Game
from senti.generation.discriminator import OnePerLabel
from senti.generation.generator import Generator
from senti.generation.objectives import reward
from senti.generation.rankgan.model import Model
from senti.generation.rankgan.ranker import Ranker
from senti.generation.rankgan.settings import Settings
from senti.training.job import Data
from senti.training.model_file import load_model
from senti.training.trainer import Trainer


def train(settings: Settings, data: Data, trainer: Trainer) -> Generator:
    model = load_model(data.files["start"], Model).to(trainer.device)
    words, k = len(model.language.words), len(model.language.labels)
    tokens, labels = examples = model.examples(data.train)
    rankers = OnePerLabel(k, lambda label: Ranker(words, tokens[labels == label], settings))
    return Game(model, rankers, reward, examples, settings, trainer).play()
