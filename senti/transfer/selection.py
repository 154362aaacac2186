"""Choosing a rewriter's checkpoint on validation sentences, by the filter classifier."""

from collections.abc import Callable

from sacrebleu import BLEU

from senti.training.job import Data
from senti.training.model_file import load_model
from senti.training.trainer import Trainer
from senti.transfer.rewriter import Rewriter
from senti.wordlevel.classifier import Classifier

MAX_SENTENCES = 2000


def validation_score(
    model: Rewriter, data: Data, trainer: Trainer, enough_accuracy: float
) -> Callable[[], tuple[float, float]]:
    """Accuracy counts until it is enough; among checkpoints that have that, BLEU decides."""
    classifier = load_model(data.files["classifier"], Classifier).to(trainer.device)
    sentences = data.valid[:: -(-len(data.valid) // MAX_SENTENCES)]
    bleu = BLEU(lowercase=True, force=True, references=[[s.text for s in sentences]])

    def score() -> tuple[float, float]:
        rewrites = model.flip(sentences)
        accuracy = 100 * float(classifier.judge(rewrites)[1].float().mean())
        content = bleu.corpus_score([rewrite.text for rewrite in rewrites], None).score
        trainer.record(valid_accuracy=accuracy, valid_bleu=content)
        return min(accuracy, enough_accuracy), content

    return score
