"""Rewrite each held-out sentence to the other label."""

from pathlib import Path

from senti.corpus.sentences import read_sentences, write_sentences
from senti.nn.model_file import load_model
from senti.pipeline.script import run
from senti.transfer.rewriter import Rewriter


def main(model: Path, sentences: Path, output: Path) -> None:
    rewriter: Rewriter = load_model(model)
    write_sentences(output, rewriter.flip(read_sentences(sentences)))


if __name__ == "__main__":
    run(main)
