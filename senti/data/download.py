"""Fetching a pinned file, from its URL or from the folder that SENTI_MIRROR names."""

import hashlib
import os
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from senti.errors import SentiError
from senti.files import write


def fetch(name: str, url: str, checksum: str, target: Path) -> None:
    """`checksum` is a SHA-256, or git's SHA-1 of the file."""
    mirror = os.environ.get("SENTI_MIRROR")
    origin = (Path(mirror) / name).resolve().as_uri() if mirror else url
    try:
        with urlopen(origin, timeout=60) as response:
            content = response.read()
    except (OSError, ValueError, HTTPException) as error:
        raise SentiError(f"cannot fetch {name} from {origin}: {error}") from error
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    found = blob if len(checksum) == len(blob) else hashlib.sha256(content).hexdigest()
    if found != checksum:
        raise SentiError(f"wrong checksum for {name} from {origin}: {found}, expected {checksum}")
    write(target, content)
