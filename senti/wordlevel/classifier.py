"""The sentiment classifier. Each corpus has two: one filters, the other only scores."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from senti.data.sentences import Sentence
from senti.settings import ClassifierSettings
from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.language import Language
from senti.wordlevel.layers import TextCNN
from senti.wordlevel.model import WordModel

CHUNK = 256


class Classifier(WordModel):
    settings: ClassifierSettings

    def __init__(self, language: Language, settings: ClassifierSettings) -> None:
        super().__init__(language, settings)
        sizes = settings.embedding_size, settings.filters, settings.dropout
        self.cnn = TextCNN(len(language.words), len(language.labels), *sizes)

    @torch.no_grad()
    def judge(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """For each sentence, the probability of its label and whether that label is the top one."""
        logits = self.cnn.frozen()
        chances, agrees = torch.empty(len(sentences)), torch.empty(len(sentences), dtype=torch.bool)
        for start in range(0, len(sentences), CHUNK):
            examples = self.examples(sentences[start : start + CHUNK])
            tokens, labels = examples.take(torch.arange(len(examples.labels)))
            probabilities = logits(tokens).softmax(1)
            chances[start : start + CHUNK] = probabilities.gather(1, labels[:, None])[:, 0]
            agrees[start : start + CHUNK] = probabilities.argmax(1) == labels
        return chances, agrees


def train(settings: ClassifierSettings, data: Data, trainer: Trainer) -> Classifier:
    """Labels weigh the same however rare; the epoch of best balanced accuracy is kept."""
    model = Classifier.untrained(settings, data, trainer, settings.max_tokens)
    examples, valid_labels = model.examples(data.train), model.examples(data.valid).labels.cpu()
    weights = len(examples.labels) / examples.labels.bincount() / len(model.labels)

    def loss(rows: Tensor) -> Tensor:
        tokens, labels = examples.take(rows)
        errors = F.cross_entropy(model.cnn(tokens), labels, reduction="none")
        return (errors * weights[labels]).mean()

    def validate() -> float:
        agrees = model.judge(data.valid)[1].float()
        recalls = [agrees[valid_labels == label].mean() for label in valid_labels.unique()]
        trainer.record(valid_accuracy=(accuracy := float(torch.stack(recalls).mean())))
        return accuracy

    batches = Batches(examples.lengths // 8, settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "classifier", model, loss, batches, epochs, rate, 0.5, validate)
    return model
