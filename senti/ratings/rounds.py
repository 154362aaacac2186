"""A round on disk: key.json, the blank sheets/, and returned/ for those that come back."""

from pathlib import Path

from pydantic import ValidationError

from senti.errors import SentiError
from senti.settings import Strict

FORMAT = 1


class Item(Strict):
    corpus: str
    system: str
    label: str
    text: str
    source: str | None = None


class Key(Strict):
    """Which system wrote what. It holds the texts, so ratings outlive the models."""

    format: int = FORMAT
    criteria: list[str]
    highest: int  # the lowest rating is 1
    items: dict[str, Item]


def rounds(folder: Path, paper: str) -> list[Path]:
    found = (key.parent for key in (folder / paper).glob("*/key.json"))
    return sorted(found, key=lambda path: (len(path.name), path.name))


def returned(round_folder: Path) -> list[Path]:
    """The sheets, without the lock files and hidden files that office programs leave."""
    files = sorted((round_folder / "returned").glob("*"))
    return [file for file in files if file.is_file() and not file.name.startswith((".", "~$"))]


def read_key(round_folder: Path) -> Key:
    path = round_folder / "key.json"
    try:
        key = Key.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise SentiError(f"{path} is damaged, or needs a newer senti") from error
    if key.format > FORMAT:
        raise SentiError(f"{path} has format {key.format}; it needs a newer senti")
    return key
