"""The texts that a run is scored on: a model's, someone else's, or real ones."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from senti.data.formats import read_lines
from senti.data.sentences import Sentence, next_labels, read_sentences, write_sentences
from senti.errors import SentiError
from senti.training.model_file import load_model
from senti.wordlevel.tokeniser import tokenise

Files = Mapping[str, Path]


def rewrites(files: Files) -> list[Sentence]:
    return load_model(files["model"]).flip(read_sentences(files["sentences"]))


def samples(files: Files, samples: int, temperature: float, seed: int) -> Iterator[Sentence]:
    """Raw samples of every label."""
    generator = load_model(files["model"])
    for label in generator.labels:
        texts = generator.raw(label, seed, temperature, min(samples, 1000))
        yield from (Sentence(text, label) for text in islice(texts, samples))


def real(files: Files, pretokenised: bool) -> list[Sentence]:
    """Held-out sentences within the corpus's length limit."""
    limit = json.loads(files["counts"].read_bytes())["max_tokens"]
    sentences = read_sentences(files["sentences"])
    short = [s for s in sentences if len(tokenise(s.text, pretokenised)) <= limit]
    if not short:
        raise SentiError(f"{files['sentences']} has no sentence of at most {limit} tokens")
    return [Sentence(sentence.text, sentence.label) for sentence in short]


def copy(files: Files) -> list[Sentence]:
    sources = read_sentences(files["sentences"])
    target = next_labels(source.label for source in sources)
    return [Sentence(source.text, target[source.label], source.text) for source in sources]


def human(files: Files) -> Iterator[Sentence]:
    """The first reference. It keeps the others, to be scored against."""
    for output, source in zip(copy(files), read_sentences(files["sentences"]), strict=True):
        first, *others = source.references or [source.text]
        yield output._replace(text=first, references=others)


def released(files: Files, labels: Sequence[str]) -> list[Sentence]:
    """The file `from_N` has a line for each source with the Nth of `labels`."""
    sources, outputs = read_sentences(files["sentences"]), copy(files)
    if unmatched := {source.label for source in sources} ^ set(labels):
        raise SentiError(f"the label {min(unmatched)!r} needs both test sentences and a file")
    for number, label in enumerate(labels):
        rows = [row for row, source in enumerate(sources) if source.label == label]
        lines = list(read_lines(path := files[f"from_{number}"], "utf-8"))
        if len(lines) < len(rows) or any(lines[len(rows) :]):
            raise SentiError(f"{path} has {len(lines)} lines for {len(rows)} {label} sentences")
        for row, line in zip(rows, lines, strict=False):
            outputs[row] = outputs[row]._replace(text=line)
    return outputs


KINDS: dict[str, Callable[..., Iterable[Sentence]]] = {
    kind.__name__: kind for kind in (rewrites, samples, real, copy, human, released)
}


def write_outputs(files: Files, output: Path, kind: str, **settings: Any) -> None:
    write_sentences(output, KINDS[kind](files, **settings))
