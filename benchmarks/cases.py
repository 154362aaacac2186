"""The papers' systems and metrics. Models train briefly, since their output sets the speed."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from benchmarks import baselines
from benchmarks.timing import Result, compare, seconds
from senti import methods
from senti.data.sentences import Sentence, read_sentences
from senti.methods import smae
from senti.methods.sentigan import MultiClass
from senti.metrics import variety
from senti.training.devices import mixed_precision
from senti.training.trainer import Data, Trainer
from senti.wordlevel.adversarial import GanSettings, token_penalties
from senti.wordlevel.decoding import Writer

ORACLE_SIZES = {"min_count": 1, "hidden_size": 32, "head_size": 512, "tied": False, "dropout": 0}


def data_of(sentences: list[Sentence]) -> Data:
    data = Data(pretokenised=True)
    data.train = sentences
    return data


def trained(method: str, sentences: list[Sentence], **values: Any) -> Any:
    module = methods.module(method)
    return module.train(module.Settings(**values), data_of(sentences), Trainer())


def yelp(corpora: Path) -> list[Sentence]:
    sentences = read_sentences(corpora / "yelp/unfiltered.jsonl")
    return random.Random(0).sample(sentences, len(sentences))


@torch.no_grad()
def penalties(generator: Any, rollouts: int) -> Result:
    language = generator.language
    judge = MultiClass(len(language.words), len(language.labels), GanSettings()).eval()
    decoder, start = generator.start(0, 64)
    tokens = Writer(decoder, 64).write(start)

    def ours() -> None:
        with mixed_precision(tokens.device):
            token_penalties(
                Writer(decoder, 64 * rollouts), tokens, start, judge.penalty(0), rollouts
            )

    return compare(
        ours, lambda: baselines.token_penalties(decoder, tokens, start, judge.cnn, 0, rollouts)
    )


def penalty_text(corpora: Path) -> Result:
    return penalties(trained("rnnlm", read_sentences(corpora / "mr/train.jsonl")), rollouts=15)


def penalty_oracle(corpora: Path) -> Result:
    sentences = read_sentences(corpora / "oracle/train.jsonl")
    return penalties(
        trained("rnnlm", sentences, shared_epochs=2, epochs=1, learning_rate=0.01, **ORACLE_SIZES),
        16,
    )


def smae_slice(corpora: Path, size: int) -> tuple[smae.Smae, Any, torch.Tensor]:
    """The whole corpus's vocabulary, and `size` of its sentences with their marks."""
    sentences, settings = yelp(corpora), smae.Settings(epochs=1)
    model = smae.Smae.untrained(settings, data_of(sentences), Trainer())
    examples = model.examples(sentences[:size])
    smae.fit_detector(model, examples, Trainer())
    return model, examples, smae.mark_emotional(model.detector, examples)


def smae_epoch(corpora: Path) -> Result:
    model, examples, marks = smae_slice(corpora, 8000)
    plain = baselines.PlainSMAE(len(model.language.words), 2, model.settings)
    return compare(
        lambda: smae.fit_autoencoder(model, examples, marks, Trainer()),
        lambda: baselines.smae_epoch(plain, examples, marks, model.settings),
    )


def joined(head: list[str], tail: list[str]) -> list[str]:
    return head[: len(head) // 2] + tail[len(tail) // 2 :]


def novelty(corpora: Path) -> Result:
    """Both sets are halves of Yelp sentences, joined at random."""
    rng, pool = random.Random(0), [sentence.text.split() for sentence in yelp(corpora)]
    made = list(map(joined, rng.choices(pool, k=1_010_000), rng.choices(pool, k=1_010_000)))
    samples, training = made[:10_000], made[10_000:]
    return compare(
        lambda: variety.novelty(samples, training),
        lambda: baselines.novelty(samples, training),
        repeats=1,
    )


def throughput(work: Callable[[int, int], object], count: int) -> Result:
    """`work(first, n)` handles n sentences: 200 at once against one at a time, then `count`."""
    result = compare(lambda: work(0, 200), lambda: [work(first, 1) for first in range(200)], 1)
    return result | {"per_second": count / seconds(lambda: work(0, count))}


def rewriting(model: Any, corpora: Path, count: int) -> Result:
    texts = [sentence.text for sentence in yelp(corpora) if sentence.label == "negative"]
    return throughput(lambda first, n: model.rewrite(texts[first : first + n], "positive"), count)


def smae_rewrite(corpora: Path) -> Result:
    model, examples, marks = smae_slice(corpora, 12_000)
    smae.fit_autoencoder(model, examples, marks, Trainer())
    return rewriting(model, corpora, 10_000)


def editor_rewrite(corpora: Path) -> Result:
    return rewriting(trained("editor", yelp(corpora)[:20_000], epochs=2), corpora, 1000)


def generate(corpora: Path) -> Result:
    model = trained("rnnlm", read_sentences(corpora / "mr/train.jsonl"), shared_epochs=2, epochs=2)
    return throughput(lambda seed, n: model.generate("positive", n, seed), 20_000)


CASES = [penalty_text, penalty_oracle, smae_epoch, novelty, smae_rewrite, editor_rewrite, generate]
