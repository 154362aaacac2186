"""Divide a corpus into training, validation and test sentences."""

from pathlib import Path

from senti.data.settings import Splitting
from senti.data.splits import split_corpus
from senti.workflow.script import compare_with_archive, job
from senti.workflow.training import write_splits

with job(snakemake) as (_, output):
    sources = {name: Path(path) for name, path in snakemake.params.sources.items()}
    write_splits(*split_corpus(Splitting(**snakemake.params.settings), sources), output.parent)
    compare_with_archive(snakemake.output)
