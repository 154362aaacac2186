"""Write the built-in corpus."""

from pathlib import Path

from senti.corpus.demo import demo_sentences
from senti.corpus.sentences import write_sentences
from senti.pipeline.script import run


def main(size: int, output: Path) -> None:
    write_sentences(output, demo_sentences(size))


if __name__ == "__main__":
    run(main)
