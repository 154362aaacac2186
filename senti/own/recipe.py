"""The part of the config that depends on the file: how long each model trains."""

from typing import Any

from senti.data.inspection import MOST_SENTENCES, Inspection
from senti.wordlevel.filtering import suitable_limit
from senti.wordlevel.tokeniser import tokenise

# Tokens that each model reads in all, which bounds the time whatever the file's size.
CLASSIFIER_TOKENS, RNNLM_TOKENS, EDITOR_TOKENS = 2_000_000, 5_000_000, 3_000_000
CRITIC_EPOCHS, CRITIC_FLOOR = 2, 6000  # sentences; reading more, it learns a corpus by heart


def recipe(inspection: Inspection, source: str) -> dict[str, Any]:
    lengths = [len(tokenise(sentence.text)) for sentence in inspection.splits["train"]]
    limit = suitable_limit(lengths)
    lengths = [length for length in lengths if length <= limit]
    tokens = max(sum(lengths), 1)

    def epochs(budget: float, most: int) -> int:
        return min(max(round(budget / tokens), 1), most)

    sentences = EDITOR_TOKENS * len(lengths) // tokens + 1
    editing = {
        "filler_sentences": sentences,
        "critic_sentences": min(sentences, max(CRITIC_EPOCHS * len(lengths), CRITIC_FLOOR)),
    }
    likelihood = {
        "shared_epochs": epochs(RNNLM_TOKENS / 2, 8),
        "epochs": epochs(RNNLM_TOKENS / 2, 10),
    }
    # The work of a round grows with the labels and with the square of the length.
    work = len(inspection.labels) * (tokens / max(len(lengths), 1) / 10) ** 2
    corpus = {
        "parts": [
            {"source": source, "scale": "classes", "text_column": "text", "label_column": "label"}
        ],
        "most_sentences": MOST_SENTENCES,
        "classifier": {"epochs": max(epochs(CLASSIFIER_TOKENS, 6), 2)},
    }
    return {
        "corpora": {"reviews": corpus},
        "systems": {
            "editor": {"settings": editing},
            "rnnlm": {"settings": likelihood},
            "sentigan": {"settings": {"rounds": min(max(round(200 / work), 10), 30)}},
        },
    }
