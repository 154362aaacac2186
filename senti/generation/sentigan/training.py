from senti.generation.adversarial import Game
from senti.generation.discriminator import MultiClass, OnePerLabel
from senti.generation.generator import Generator
from senti.generation.objectives import literal_penalty, log_penalty
from senti.generation.sentigan.model import Model
from senti.generation.sentigan.settings import Settings
from senti.training.job import Data
from senti.training.model_file import load_model
from senti.training.trainer import Trainer


def train(settings: Settings, data: Data, trainer: Trainer) -> Generator:
    model = load_model(data.files["start"], Model).to(trainer.device)
    words, k = len(model.language.words), len(model.language.labels)
    discriminator = (
        MultiClass(words, k, settings)
        if settings.mixture
        else OnePerLabel(k, lambda _: MultiClass(words, 1, settings))
    )
    objective = log_penalty if settings.objective == "log" else literal_penalty
    examples = model.examples(data.train)
    return Game(model, discriminator, objective, examples, settings, trainer).play()
