"""Rewrite each held-out sentence to the other label."""

from pathlib import Path

from senti.data.sentences import read_sentences, write_sentences
from senti.rewriting import Rewriter
from senti.training.model_file import load_model
from senti.workflow.script import run


def main(model: Path, sentences: Path, output: Path) -> None:
    rewriter: Rewriter = load_model(model)
    write_sentences(output, rewriter.flip(read_sentences(sentences)))


if __name__ == "__main__":
    run(main)
