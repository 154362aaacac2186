"""Fetching a pinned file, from its URL or from the folder that SENTI_MIRROR names."""

import hashlib
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pooch

from senti.errors import SentiError
from senti.files import write

RETRIES = 3  # after one, two and three seconds


def download(url: str) -> bytes:
    if url.startswith("file:"):
        return Path(url2pathname(urlsplit(url).path)).read_bytes()
    with TemporaryDirectory() as folder:
        remote = pooch.create(
            folder, "", registry={"file": None}, urls={"file": url}, retry_if_failed=RETRIES
        )
        return Path(remote.fetch("file")).read_bytes()


def fetch(name: str, url: str, checksum: str, target: Path) -> None:
    """`checksum` is a SHA-256, or git's SHA-1 of the file, which pooch cannot check."""
    mirror = os.environ.get("SENTI_MIRROR")
    origin = (Path(mirror) / name).resolve().as_uri() if mirror else url
    try:
        content = download(origin)
    except (OSError, ValueError) as error:
        raise SentiError(f"cannot fetch {name} from {origin}: {error}") from error
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    found = blob if len(checksum) == len(blob) else hashlib.sha256(content).hexdigest()
    if found != checksum:
        raise SentiError(f"wrong checksum for {name} from {origin}: {found}, expected {checksum}")
    write(target, content)
