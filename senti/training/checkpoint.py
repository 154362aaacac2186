"""The file that an interrupted training job goes on from."""

import hashlib
import io
import logging
from pathlib import Path
from typing import Any

import torch

from senti.files import write

log = logging.getLogger(__name__)
DIGEST_BYTES = 32


def save_checkpoint(path: Path, key: str, state: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    torch.save({"key": key, **state}, buffer)
    write(path, hashlib.sha256(buffer.getbuffer()).digest() + buffer.getbuffer())


def load_checkpoint(path: Path, key: str) -> dict[str, Any] | None:
    """The saved state, if there is one that is whole and was made under `key`."""
    if not path.exists():
        return None
    content = path.read_bytes()
    digest, payload = content[:DIGEST_BYTES], content[DIGEST_BYTES:]
    if hashlib.sha256(payload).digest() != digest:
        log.warning("the checkpoint %s is damaged; training starts over", path.name)
        return None
    state = torch.load(io.BytesIO(payload), map_location="cpu", weights_only=True)
    if state["key"] != key:
        log.warning("the checkpoint is from other code, settings or data; training starts over")
        return None
    return state
