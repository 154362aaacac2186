"""Write the built-in corpus."""

from pathlib import Path

from senti.data.demo import demo_sentences
from senti.data.sentences import write_sentences
from senti.workflow.script import run


def main(size: int, output: Path) -> None:
    write_sentences(output, demo_sentences(size))


if __name__ == "__main__":
    run(main)
