"""Summarise the returned rating sheets of one paper."""

from pathlib import Path

from senti.report.layout import Layout
from senti.report.ratings import write_ratings
from senti.workflow.script import job

with job(snakemake) as (_, output):
    write_ratings(Layout(**snakemake.params.layout), Path(snakemake.params.folder), output)
