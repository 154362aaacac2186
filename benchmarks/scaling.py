"""Usage: python -m benchmarks.scaling CORPORA

Time and memory at Yelp's size and at ten times that, on halves of its sentences joined at random.
"""

import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.cases import joined, yelp
from benchmarks.timing import Result, apart, peak_megabytes, seconds
from senti.data.sentences import Sentence, read_sentences, write_sentences
from senti.data.settings import Part, Splitting
from senti.data.splits import split_corpus
from senti.methods import smae
from senti.metrics import variety
from senti.metrics.fluency import arpa_lines
from senti.training.trainer import Data, Trainer


def split(path: Path) -> None:
    split_corpus(Splitting(parts=[Part(source="", format="jsonl")], pretokenised=True), {"": path})


def trigram(path: Path) -> None:
    for _ in arpa_lines(sentence.text.split() for sentence in read_sentences(path)):
        pass


def epoch(path: Path) -> None:
    """Of a narrow detector, so that all that grows with the corpus shows."""
    data, settings = Data({"train": path}, True), smae.Settings(detector_size=4, batch_size=256)
    model = smae.Smae.untrained(settings, data, Trainer())
    smae.fit_detector(model, model.examples(data.train), Trainer())


def novelty(path: Path) -> None:
    sentences = [sentence.text.split() for sentence in read_sentences(path)]
    variety.novelty(sentences[:10_000], sentences[10_000:])


def measured(step: Callable[[Path], None], path: Path) -> Result:
    return {"seconds": seconds(lambda: step(path)), "peak_mb": peak_megabytes()}


def spliced(first: Sentence, second: Sentence) -> Sentence:
    return Sentence(" ".join(joined(first.text.split(), second.text.split())), second.label)


def main(corpora: str) -> None:
    rng, pool = random.Random(0), yelp(Path(corpora))
    with tempfile.TemporaryDirectory() as folder:
        for size in (len(pool), 10 * len(pool)):
            path = Path(folder, "sentences.jsonl")
            write_sentences(path, (spliced(*rng.choices(pool, k=2)) for _ in range(size)))
            for step in (split, trigram, epoch, novelty):
                time, memory = apart(measured, step, path).values()
                print(f"{size:>10,} {step.__name__:8}{time:7.1f} s{memory:7.0f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
