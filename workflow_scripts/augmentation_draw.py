"""Add each system's rows to one draw, and score the classifiers that learn from them."""

from senti.workflow.script import job

with job(snakemake) as (files, output):
    from senti.augmenting.experiment import write_draw  # which brings torch

    given, seed = snakemake.params, int(snakemake.wildcards.seed)
    write_draw(files, output, given.sizes, seed, given.rows, given.settings, given.training_code)
