"""What a measure is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from senti.data.sentences import Sentence
from senti.wordlevel.tokeniser import tokenise

# A number is a metric. `<metric>_signature` says how one was measured, and `<metric>_each` holds
# its statistics for each sentence, from which reports draw intervals.
Scores = dict[str, Any]


@dataclass
class Scoring:
    outputs: list[Sentence]
    files: dict[str, Path]  # what the outputs are judged by; `judge_files` in the rules names them
    pretokenised: bool = True
    temperature: float = 1.0

    def tokens(self, sentences: list[Sentence]) -> list[list[str]]:
        return [tokenise(sentence.text, self.pretokenised) for sentence in sentences]
