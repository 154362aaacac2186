"""Count the words, then train the critic and the filler, each from labelled sentences alone."""

from torch import Tensor

from senti.training.epochs import Batches, fit
from senti.training.job import Data
from senti.training.trainer import Trainer
from senti.transfer.editor.critic import Splicer
from senti.transfer.editor.model import Model
from senti.transfer.editor.settings import Settings

FEWEST_BATCHES = 100  # in an epoch: a small corpus gets small batches


def train(settings: Settings, data: Data, trainer: Trainer) -> Model:
    model = Model(data.language(settings.min_count), settings).to(trainer.device)
    examples = model.examples(data.train)
    model.lexicon.count(examples)
    splicer, weights = Splicer(examples), 1 / examples.labels.bincount()

    def critic_loss(rows: Tensor) -> Tensor:
        return model.critic.loss(examples.take(rows), splicer, weights)

    def filler_loss(rows: Tensor) -> Tensor:
        return model.filler.loss(*examples.take(rows))

    batches = Batches(
        examples.lengths, min(settings.batch_size, len(data.train) // FEWEST_BATCHES + 8)
    )
    for phase, part, loss, sentences in [
        ("critic", model.critic, critic_loss, settings.critic_sentences),
        ("filler", model.filler, filler_loss, settings.filler_sentences),
    ]:
        epochs = min(settings.epochs, -(-sentences // len(data.train)))
        fit(trainer, phase, part, loss, batches, epochs, settings.learning_rate, cooldown=0.6)
    return model.eval()
