"""Base models: pinned on Hugging Face and fetched on first use, or in a folder of the user's."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from senti.errors import SentiError

FILES = ["*.json", "*.txt", "model.safetensors"]


@dataclass(frozen=True)
class Base:
    name: str  # on Hugging Face, or a folder
    revision: str | None = None

    def __str__(self) -> str:
        return f"{self.name}@{self.revision[:8]}" if self.revision else self.name

    def unless(self, chosen: str | None) -> "Base":
        """This default, or the other model that the user has chosen."""
        return self if chosen in (None, self.name) else Base(str(chosen)).pinned()

    def pinned(self) -> "Base":
        """A folder by its full path, or a name with the revision that it has now."""
        folder = self.folder()  # Hugging Face's cache names a folder after its revision
        return (
            Base(str(folder.resolve()))
            if folder == Path(self.name)
            else Base(self.name, folder.name)
        )

    def folder(self) -> Path:
        """SENTI_MODELS may name a folder that holds each model under its own name."""
        supplied = Path(os.environ.get("SENTI_MODELS", "") if self.revision else "", self.name)
        if (supplied / "config.json").is_file():
            return supplied

        from huggingface_hub import snapshot_download

        fetch = partial(snapshot_download, self.name, revision=self.revision, allow_patterns=FILES)
        with suppress(OSError, ValueError):  # once it is here, no request is made
            return Path(fetch(local_files_only=True))
        try:
            return Path(fetch())
        except Exception as error:  # the hub lets its HTTP library's errors through
            raise SentiError(
                f"cannot fetch the model {self} from Hugging Face. Without a network, put its "
                f"files in DIR/{self.name} and set SENTI_MODELS=DIR"
            ) from error
