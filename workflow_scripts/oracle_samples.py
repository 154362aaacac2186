"""Draw sequences from an oracle. The name of the source seeds them."""

import zlib
from pathlib import Path

from senti.data.oracle import Oracle
from senti.data.sentences import Sentence, write_sentences
from senti.workflow.script import run


def main(oracle: Path, name: str, size: int, output: Path) -> None:
    rows = Oracle(oracle).sample(size, zlib.crc32(name.encode()))
    write_sentences(output, (Sentence(" ".join(map(str, row)), "oracle") for row in rows))


if __name__ == "__main__":
    run(main)
