"""What a metric is given."""

from dataclasses import dataclass
from pathlib import Path

from senti.corpus.sentences import Sentence
from senti.corpus.tokeniser import tokenise

Scores = dict[str, float | str]  # a string under `<metric>_signature` says how it was measured


@dataclass
class Scoring:
    outputs: list[Sentence]
    files: dict[str, Path]  # what the outputs are judged by; rules/metrics.smk names them
    pretokenised: bool = True

    def tokens(self, sentences: list[Sentence]) -> list[list[str]]:
        return [tokenise(sentence.text, self.pretokenised) for sentence in sentences]
