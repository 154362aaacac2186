"""Estimate the trigram model that perplexity is measured by."""

from pathlib import Path

from senti.data.sentences import read_sentences
from senti.files import atomic
from senti.metrics.kneser_ney import arpa_lines
from senti.wordlevel.tokeniser import tokenise
from senti.workflow.script import run


def main(sentences: Path, pretokenised: bool, output: Path) -> None:
    tokens = (tokenise(sentence.text, pretokenised) for sentence in read_sentences(sentences))
    with atomic(output) as stream:
        stream.writelines(f"{line}\n".encode() for line in arpa_lines(tokens))


if __name__ == "__main__":
    run(main)
