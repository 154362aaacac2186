"""Readers for the files that corpora are published in. Each yields reviews."""

import ast
import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from senti.data.labels import polarity
from senti.data.reviews import read_reviews
from senti.data.sentences import Sentence
from senti.data.settings import HELD_OUT, Part
from senti.data.text import split_sentences
from senti.errors import SentiError

Review = list[Sentence]
NO_LABEL = ""


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding) as lines:
            yield from (line.strip() for line in lines)
    except (UnicodeError, LookupError) as error:
        raise SentiError(f"cannot read {path} as {encoding}; set its encoding: {error}") from error


def numbered(line: str) -> Review:
    """`0 text` or `1 text`."""
    digit, *text = line.split(maxsplit=1)
    if digit not in ("0", "1"):
        raise ValueError(f"unknown label {digit!r}, expected 0 or 1")
    return [Sentence("".join(text), "positive" if digit == "1" else "negative")]


def beer(line: str) -> Review:
    """User, product, ratings and text; the last rating is twice the overall stars."""
    _, _, ratings, text = line.split("\t\t", 3)
    label = polarity(float(ratings.split()[-1]) / 2)
    return [Sentence(piece.strip(), label) for piece in text.split("<ssssss>") if piece.strip()]


def beer_dump(line: str) -> Review:
    """A Python dict with raw text, as in the full BeerAdvocate dump. It is read, never run."""
    match ast.literal_eval(line):
        case {"review/overall": int() | float() as stars, "review/text": str(text)}:
            return [Sentence(sentence, polarity(stars)) for sentence in split_sentences(text)]
        case dict():
            return [Sentence("", NO_LABEL)]
    raise ValueError("expected a dict")


def jsonl(line: str) -> Review:
    match json.loads(line):
        case {"text": str(text), "label": str(label)} as row:
            references = row.get("references")
            references = [references] if isinstance(references, str) else references
            if not all(isinstance(reference, str) for reference in references or []):
                raise ValueError("expected a list of strings as references")
            return [Sentence(text, label.strip().lower(), references=references)]
    raise ValueError("expected an object with the strings text and label")


PARSERS: dict[str, Callable[[str], Review]] = {
    "numbered": numbered,
    "beer": beer,
    "beer_dump": beer_dump,
    "jsonl": jsonl,
}


def parsed_lines(part: Part, path: Path) -> Iterator[Review]:
    """One review for each line, and an empty one for a blank line."""
    for number, line in enumerate(read_lines(path, part.encoding), 1):
        try:
            if part.label or not line:
                yield [Sentence(line, part.label)] if part.label and line else []
            else:
                yield PARSERS[part.format](line)
        except (SyntaxError, TypeError, ValueError) as error:
            raise SentiError(f"{path}, line {number}: {error}") from error


def read_part(part: Part, files: Mapping[str, Path]) -> Iterator[Review]:
    path = files[part.source]
    if part.format != "reviews":
        reviews = parsed_lines(part, path)
    elif part.split in HELD_OUT:  # row for row, as it is given
        reviews = ([review] for review in read_reviews(path, part).labelled)
    else:
        reviews = read_reviews(path, part).sentences()
    if part.references:
        rows = list(reviews)
        references = [list(read_lines(files[r.source], r.encoding)) for r in part.references]
        if any(len(lines) != len(rows) for lines in references):
            raise SentiError(f"{path} has {len(rows)} lines, and its references need as many")
        reviews = (
            [sentence._replace(references=own) for sentence in review]
            for review, *own in zip(rows, *references, strict=True)
        )
    return filter(None, reviews)
