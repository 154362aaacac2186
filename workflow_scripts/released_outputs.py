"""Turn rewrites that were made elsewhere into outputs that can be scored."""

from pathlib import Path

from senti.data.released import copies, first_references, from_files
from senti.data.sentences import read_sentences, write_sentences
from senti.workflow.script import run


def main(system: str, sentences: Path, files: dict[str, Path], output: Path) -> None:
    sources = read_sentences(sentences)
    built_in = {"copy": copies, "human": first_references}.get(system)
    write_sentences(output, built_in(sources) if built_in else from_files(sources, files))


if __name__ == "__main__":
    run(main)
