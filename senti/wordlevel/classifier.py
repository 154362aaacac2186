"""Kim's (2014) sentence CNN, and the classifier that a corpus has twice: to filter and to score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from senti.data.sentences import Sentence
from senti.settings import ClassifierSettings
from senti.training.devices import working_dtype
from senti.training.trainer import Batches, Data, Trainer, fit
from senti.wordlevel.language import END, Language
from senti.wordlevel.model import Dropout, WordModel, embedding

WIDTHS = (3, 4, 5)
CHUNK = 256
COOLDOWN = 0.5  # the last share of training, in which the rate falls to zero
LENGTH_BAND = 8  # tokens; a batch holds sentences of one band


class Convolutions(nn.Module):
    """Vectors (batch, length, size) to their strongest features (batch, 3 × filters)."""

    def __init__(self, size: int, filters: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(width * size, filters) for width in WIDTHS)
        self.size = filters * len(WIDTHS)

    def forward(self, vectors: Tensor) -> Tensor:
        vectors, pooled = vectors.to(working_dtype(vectors.device)), []
        for width, layer in zip(WIDTHS, self.layers, strict=True):
            # A window of zeros lies before every sentence, so more of them change no maximum.
            padded, count = F.pad(vectors, (0, 0, width, width - 1)), vectors.shape[1] + width
            windows = torch.cat([padded[:, i : i + count] for i in range(width)], 2)
            pooled.append(layer(windows).max(1).values)  # on a CPU, twice as fast as Conv1d
        return torch.cat(pooled, 1).relu()


class TextCNN(nn.Module):
    def __init__(self, words: int, classes: int, size: int, filters: int, dropout: float) -> None:
        super().__init__()
        self.embedding = embedding(words, size, std=0.1, padding=END)
        self.convolutions = Convolutions(size, filters)
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(self.convolutions.size, classes)

    def forward(self, tokens: Tensor) -> Tensor:
        """Tokens (batch, length) to logits (batch, classes)."""
        return self.output(self.dropout(self.convolutions(self.embedding(tokens)))).float()

    @torch.no_grad()
    def frozen(self) -> Callable[[Tensor], Tensor]:
        """`forward` without dropout for the present weights, and much faster on many sentences.

        What a word adds to a filter at each place of its window is worked out once, which turns
        the convolution into a sum of table rows.
        """
        words = self.embedding.weight
        tables = []
        for layer in self.convolutions.layers:
            weight, bias = layer.parameters()
            by_place = [F.linear(words, part) for part in weight.split(words.shape[1], 1)]
            tables.append((torch.cat(by_place).float(), bias))

        def logits(tokens: Tensor) -> Tensor:
            pooled = []
            for width, (table, bias) in zip(WIDTHS, tables, strict=True):
                windows = F.pad(tokens, (width, width - 1), value=END).unfold(1, width, 1)
                table_starts = len(words) * torch.arange(width, device=tokens.device)
                rows = windows + table_starts
                sums = F.embedding_bag(rows.flatten(0, 1), table, mode="sum")
                pooled.append(sums.unflatten(0, rows.shape[:2]).amax(1) + bias)
            return self.output(torch.cat(pooled, 1).relu())

        return logits


class Judgement(NamedTuple):
    chances: Tensor  # (sentences,): the probability of each one's own label
    agrees: Tensor  # (sentences,): whether that label is the likeliest


class Classifier(WordModel):
    settings: ClassifierSettings

    def __init__(self, language: Language, settings: ClassifierSettings) -> None:
        super().__init__(language, settings)
        sizes = settings.embedding_size, settings.filters, settings.dropout
        self.cnn = TextCNN(len(language.words), len(language.labels), *sizes)

    @torch.no_grad()
    def judge(self, sentences: Sequence[Sentence]) -> Judgement:
        logits = self.cnn.frozen()
        chances, agrees = torch.empty(len(sentences)), torch.empty(len(sentences), dtype=torch.bool)
        for start in range(0, len(sentences), CHUNK):
            examples = self.examples(sentences[start : start + CHUNK])
            tokens, labels = examples.take(torch.arange(len(examples.labels)))
            probabilities = logits(tokens).softmax(1)
            chances[start : start + CHUNK] = probabilities.gather(1, labels[:, None])[:, 0]
            agrees[start : start + CHUNK] = probabilities.argmax(1) == labels
        return Judgement(chances, agrees)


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
        agrees = model.judge(data.valid).agrees.float()
        recalls = [agrees[valid_labels == label].mean() for label in valid_labels.unique()]
        trainer.record(valid_accuracy=(accuracy := float(torch.stack(recalls).mean())))
        return accuracy

    batches = Batches(examples.lengths // LENGTH_BAND, settings.batch_size)
    epochs, rate = settings.epochs, settings.learning_rate
    fit(trainer, "classifier", model, loss, batches, epochs, rate, COOLDOWN, validate)
    return model
