"""Rewrite and encode what the draws of one setting share."""

from senti.workflow.script import job

with job(snakemake) as (files, output):
    from senti.augmenting.experiment import write_shared  # which brings torch

    write_shared(files, output, snakemake.params.sizes, snakemake.params.draws)
