"""Draw raw samples of every label."""

from itertools import islice
from pathlib import Path

from senti.data.sentences import Sentence, write_sentences
from senti.generating import Generator
from senti.training.model_file import load_model
from senti.workflow.script import run


def main(model: Path, samples: int, temperature: float, seed: int, output: Path) -> None:
    generator: Generator = load_model(model)
    sentences = (
        Sentence(text, label)
        for label in generator.labels
        for text in islice(generator.raw(label, seed, temperature, min(samples, 1000)), samples)
    )
    write_sentences(output, sentences)


if __name__ == "__main__":
    run(main)
