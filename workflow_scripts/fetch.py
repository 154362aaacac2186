"""Fetch one pinned file."""

from senti.data.download import fetch
from senti.workflow.script import job

with job(snakemake) as (_, output):
    fetch(snakemake.wildcards.source, snakemake.params.url, snakemake.params.checksum, output)
