"""Choose the sentences that methods train on."""

from senti.workflow.script import job
from senti.workflow.training import write_filtered

with job(snakemake) as (files, output):
    write_filtered(files, output, **snakemake.params.settings)
