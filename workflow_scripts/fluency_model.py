"""Estimate the trigram model that perplexity is measured by."""

from senti.metrics.fluency import write_trigram
from senti.workflow.script import job

with job(snakemake) as (files, output):
    write_trigram(files, output, **snakemake.params.settings)
