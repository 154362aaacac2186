"""Usage: python -m benchmarks.scaling CORPORA OUT.json

Time and memory at Yelp's size and at ten times that, on halves of its sentences joined at random.
"""

import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from benchmarks.cases import joined, yelp
from benchmarks.timing import Result, apart, keep, peak_megabytes, seconds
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


STEPS = {
    "Splitting": split,
    "The trigram": trigram,
    "Encoding, and an epoch of a small detector": epoch,
    "Novelty": novelty,
}


def main(corpora: str, output: str) -> None:
    rng, pool = random.Random(0), yelp(Path(corpora))
    sizes, figures = (len(pool), 10 * len(pool)), {name: list[Result]() for name in STEPS}
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            path = Path(folder, "sentences.jsonl")
            write_sentences(path, (spliced(*rng.choices(pool, k=2)) for _ in range(size)))
            for name, step in tqdm(STEPS.items(), f"{size:,} sentences"):
                figures[name].append({"sentences": size} | apart(measured, step, path))
    cell = "{seconds:.1f} s, {peak_mb:,.0f} MB".format_map
    rows = [[name, *map(cell, own)] for name, own in figures.items()]
    keep(Path(output), figures, ["Step", *(f"{size:,} sentences" for size in sizes)], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
