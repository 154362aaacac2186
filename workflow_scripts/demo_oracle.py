"""Write a small random oracle, in the form of SeqGAN's."""

import pickle
from pathlib import Path

from senti.data.oracle import random_weights
from senti.files import write
from senti.workflow.script import run


def main(size: int, output: Path) -> None:
    write(output, pickle.dumps(random_weights(size), protocol=3))


if __name__ == "__main__":
    run(main)
