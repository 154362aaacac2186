"""The texts that a run is scored on: a model's, someone else's, or real ones."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from senti.data.formats import read_lines
from senti.data.sentences import Sentence, next_labels, read_sentences, write_sentences
from senti.data.word_sets import word_sets
from senti.errors import SentiError
from senti.judges.spelling import normal_form
from senti.training.model_file import load_model
from senti.wordlevel.tokeniser import tokenise

Files = Mapping[str, Path]
MOST_CHECKED = 2000  # lines, evenly spread, that are compared with every source
STRAY_GAP = 0.6  # by which a line is nearer to another source than to its own, in TF-IDF cosine
STRAY_SHARE, SWAPPED_SHARE, SHIFTED_LINES = 0.1, 0.8, 8


def rewrites(files: Files) -> list[Sentence]:
    return load_model(files["model"]).flip(read_sentences(files["sentences"]))


def samples(
    files: Files, samples: int, temperature: float, filtered: bool, seed: int
) -> Iterator[Sentence]:
    generator = load_model(files["model"])
    for label in generator.labels:
        if filtered:
            texts = generator.stream(label, samples, seed, temperature)
        else:
            texts = islice(generator.raw(label, seed, temperature, min(samples, 1000)), samples)
        yield from (Sentence(text, label) for text in texts)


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


def control(files: Files, name: str) -> list[Sentence]:
    from senti.judges import validation

    return validation.control(name, copy(files))


def human(files: Files, number: int = 0) -> Iterator[Sentence]:
    """One of the references. It keeps the others, to be scored against."""
    for output, source in zip(copy(files), read_sentences(files["sentences"]), strict=True):
        others = list(source.references or [source.text] * (number + 1))
        yield output._replace(text=others.pop(number), references=others)


def released(files: Files, labels: Sequence[str]) -> list[Sentence]:
    """The file `from_N` has a line for each source with the Nth of `labels`."""
    sources, outputs = read_sentences(files["sentences"]), copy(files)
    if unmatched := {source.label for source in sources} ^ set(labels):
        raise SentiError(f"the label {min(unmatched)!r} needs both test sentences and a file")
    for number, label in enumerate(labels):
        rows = [row for row, source in enumerate(sources) if source.label == label]
        lines = counted_lines(path := files[f"from_{number}"], len(rows), f"{label} sentences")
        check_order(str(path), lines, sources, rows)
        for row, line in zip(rows, lines, strict=True):
            outputs[row] = outputs[row]._replace(text=line)
    return outputs


def counted_lines(path: Path, count: int, what: str) -> list[str]:
    lines = list(read_lines(path, "utf-8"))
    if len(lines) < count or any(lines[count:]):
        raise SentiError(f"{path} has {len(lines)} lines for {count} {what}")
    return lines[:count]


def word_vectors(*groups: Sequence[str]) -> Iterator[Any]:
    """Each group's TF-IDF, by the first one's words. Importing scikit-learn's takes a second."""
    tokens = [[["", *tokenise(normal_form(text))] for text in group] for group in groups]
    columns = {word: i for i, word in enumerate(dict.fromkeys(chain.from_iterable(tokens[0])))}
    sets = [word_sets(own, columns)[0] for own in tokens]
    rarity = 1 + np.log((1 + len(groups[0])) / (1 + sets[0].sum(0)))
    for own in sets:
        yield (own * rarity / np.sqrt(own @ rarity**2)[:, None]).tocsr()


def check_order(
    name: str, texts: Sequence[str], sources: Sequence[Sentence], rows: Sequence[int]
) -> None:
    """Refuse `texts`, meant for those `rows` of `sources`, if many are rewrites of other rows."""
    lines = range(0, len(texts), math.ceil(len(texts) / MOST_CHECKED))
    originals, checked = word_vectors([s.text for s in sources], [texts[line] for line in lines])
    strays: dict[int, int] = {}  # a line for each source, so a fixed answer counts once
    for place, line in enumerate(lines):
        cosines = originals @ checked[[place]].toarray()[0]
        if cosines.max() - cosines[rows[line]] > STRAY_GAP:
            strays.setdefault(int(cosines.argmax()), line)
    offsets = {row: row - rows[line] for row, line in strays.items()}
    offset, count = max(Counter(offsets.values()).items(), key=itemgetter(1), default=(0, 0))
    if len(strays) <= max(2, STRAY_SHARE * len(lines)) and count < SHIFTED_LINES:
        return
    crossed = [row for row in strays if sources[row].label != sources[rows[strays[row]]].label]
    cause, shown = "are shuffled", list(strays)
    if len(crossed) > SWAPPED_SHARE * len(strays):
        cause, shown = "are swapped with those of another label", crossed
    elif count > len(strays) / 2:
        cause = f"are shifted by {abs(offset)}, as if a line were missing or added"
        shown = [row for row in strays if offsets[row] == offset]
    raise SentiError(
        f"{name}: its lines {cause}. Line {strays[shown[0]] + 1} looks like a rewrite of "
        f"{sources[shown[0]].text[:100]!r}, which is not its source"
    )


KINDS: dict[str, Callable[..., Iterable[Sentence]]] = {
    kind.__name__: kind for kind in (rewrites, samples, real, copy, control, human, released)
}


def write_outputs(files: Files, output: Path, kind: str, **settings: Any) -> None:
    write_sentences(output, KINDS[kind](files, **settings))
