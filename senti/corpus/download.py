"""Fetching a pinned file, from its URL or from the folder that SENTI_MIRROR names."""

import hashlib
import os
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from senti.errors import SentiError
from senti.files import write


def fetch(name: str, url: str, sha256: str, target: Path) -> None:
    mirror = os.environ.get("SENTI_MIRROR")
    origin = (Path(mirror) / name).resolve().as_uri() if mirror else url
    try:
        with urlopen(origin, timeout=60) as response:
            content = response.read()
    except (OSError, ValueError, HTTPException) as error:
        raise SentiError(f"cannot fetch {name} from {origin}: {error}") from error
    found = hashlib.sha256(content).hexdigest()
    if found != sha256:
        raise SentiError(f"wrong checksum for {name} from {origin}: {found}, expected {sha256}")
    write(target, content)
