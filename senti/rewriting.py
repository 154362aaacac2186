"""What every rewriter offers. A method supplies `revise_chunk`, and the rest follows from it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from senti.data.sentences import Sentence, next_labels
from senti.errors import SentiError
from senti.training.model_file import Model

if TYPE_CHECKING:
    import pandas as pd

MAX_CHARACTERS = 100_000  # in one text
CHUNK_TEXTS, CHUNK_CHARACTERS = 2048, 200_000  # a chunk ends once it has reached either
CHUNK_BYTES = 2**14  # that the command takes at a time, so that its progress shows
Status = Literal["rewritten", "already", "neutral", "unsure"]


class Revision(NamedTuple):
    source: str
    text: str  # the source, unless the status is "rewritten"
    status: Status | None  # None where the source is a missing value
    confidence: float | None = None  # from 0 to 1; None where the method has no estimate


def column(texts: Any) -> Iterable[Any]:
    if isinstance(texts, str):
        return [texts]
    is_table = isinstance(texts, Mapping) or len(getattr(texts, "shape", [0])) != 1
    if is_table or not isinstance(texts, Iterable):
        raise SentiError(
            f'pass a list of texts or one column, such as frame["text"], not this '
            f"{type(texts).__name__}"
        )
    return texts


def size(text: Any) -> int:
    """The length of a text or of a missing value. Anything else is refused."""
    if not isinstance(text, str):
        import pandas as pd

        if pd.isna(text) is True:
            return 0
        raise SentiError(f"a text must be a str or a missing value, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise SentiError(f"a text is longer than the limit of {MAX_CHARACTERS:,} characters")
    return len(text)


def chunks(texts: Iterable[Any], most: int = CHUNK_CHARACTERS) -> Iterator[list[Any]]:
    chunk, characters = [], 0
    for text in texts:
        chunk.append(text)
        characters += size(text)
        if len(chunk) == CHUNK_TEXTS or characters >= most:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


class Rewriter(Model):
    @abstractmethod
    def revise_chunk(self, texts: Sequence[str], label: int) -> list[Revision]:
        """One revision for each text, towards `self.labels[label]`."""

    def stream(self, texts: Iterable[str], to: str) -> Iterator[Revision]:
        """Revise any number of texts in bounded memory. A missing value comes back missing."""
        label, values = self.label_number(to), column(texts)

        def revisions() -> Iterator[Revision]:
            for chunk in chunks(values):
                present = [str(text) for text in chunk if isinstance(text, str)]
                revised = iter(self.revise_chunk(present, label) if present else [])
                for text in chunk:
                    yield next(revised) if isinstance(text, str) else Revision(text, text, None)

        return revisions()

    def rewrite(self, texts: Iterable[str], to: str) -> list[str]:
        """Each text, rewritten to have the label `to`."""
        return [revision.text for revision in self.stream(texts, to)]

    def revise(self, texts: Iterable[str], to: str) -> "pd.DataFrame":
        """A row for each text, with its source, text, status and confidence."""
        import pandas as pd

        index = texts.index if isinstance(texts, pd.Series) else None
        frame = pd.DataFrame(list(self.stream(texts, to)), index, list(Revision._fields))
        return frame.astype({"confidence": float})

    def flip(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Each sentence rewritten to the next label, which for two labels is the other one."""
        flipped = list(sentences)
        for label, target in next_labels(self.labels).items():
            rows = [row for row, sentence in enumerate(sentences) if sentence.label == label]
            texts = self.rewrite([sentences[row].text for row in rows], target)
            for row, text in zip(rows, texts, strict=True):
                flipped[row] = Sentence(text, target, source=sentences[row].text)
        return flipped
