"""The sentiment classifier. Each corpus has two: one filters, the other only scores."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.data.sentences import Sentence
from senti.training.epochs import Batches, fit
from senti.training.job import Data
from senti.training.trainer import Trainer
from senti.wordlevel.classifier_settings import ClassifierSettings
from senti.wordlevel.cnn import TextCNN
from senti.wordlevel.language import Language
from senti.wordlevel.model import TextModel

CHUNK = 256


class Classifier(TextModel):
    settings_class = ClassifierSettings

    def __init__(self, language: Language, settings: ClassifierSettings) -> None:
        super().__init__(language, settings)
        sizes = settings.embedding_size, settings.filters, settings.dropout
        self.cnn = TextCNN(len(language.words), len(language.labels), *sizes)

    @torch.no_grad()
    def judge(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """For each sentence, the probability of its label and whether that label is the top one."""
        features = self.cnn.frozen_features()
        chances, agrees = torch.empty(len(sentences)), torch.empty(len(sentences), dtype=torch.bool)
        for start in range(0, len(sentences), CHUNK):
            examples = self.examples(sentences[start : start + CHUNK])
            tokens, labels = examples.take(torch.arange(len(examples.labels)))
            probabilities = self.cnn.output(features(tokens)).softmax(1)
            chances[start : start + CHUNK] = probabilities.gather(1, labels[:, None])[:, 0]
            agrees[start : start + CHUNK] = probabilities.argmax(1) == labels
        return chances, agrees


def train_classifier(settings: ClassifierSettings, data: Data, trainer: Trainer) -> Classifier:
    """Labels weigh the same however rare; the epoch of best balanced accuracy is kept."""
    language = data.language(settings.min_count, settings.max_tokens)
    model = Classifier(language, settings).to(trainer.device)
    train, valid_labels = model.examples(data.train), model.examples(data.valid).labels.cpu()
    weights = len(train.labels) / train.labels.bincount() / len(language.labels)

    def loss(rows: Tensor) -> Tensor:
        tokens, labels = train.take(rows)
        errors = F.cross_entropy(model.cnn(tokens), labels, reduction="none")
        return (errors * weights[labels]).mean()

    def validate() -> tuple[float]:
        agrees = model.judge(data.valid)[1].float()
        recalls = [agrees[valid_labels == label].mean() for label in valid_labels.unique()]
        trainer.record(valid_accuracy=(accuracy := float(torch.stack(recalls).mean())))
        return (accuracy,)

    batches = Batches(train.lengths // 8, settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "classifier", model, loss, batches, epochs, rate, 0.5, validate)
    return model
