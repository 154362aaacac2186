"""Stand held-out sentences in for a system's outputs: those within the corpus's length limit."""

import json
from pathlib import Path

from senti.data.sentences import Sentence, read_sentences, write_sentences
from senti.errors import SentiError
from senti.wordlevel.tokeniser import tokenise
from senti.workflow.script import run


def main(sentences: Path, counts: Path, pretokenised: bool, output: Path) -> None:
    max_tokens = json.loads(counts.read_bytes())["max_tokens"]
    short = [
        Sentence(sentence.text, sentence.label)
        for sentence in read_sentences(sentences)
        if len(tokenise(sentence.text, pretokenised)) <= max_tokens
    ]
    if not short:
        raise SentiError(f"{sentences} has no sentence of at most {max_tokens} tokens")
    write_sentences(output, short)


if __name__ == "__main__":
    run(main)
