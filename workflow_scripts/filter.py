"""Choose the sentences that methods train on."""

from senti.workflow.script import compare_with_archive, job
from senti.workflow.training import write_filtered

with job(snakemake) as (files, output):
    write_filtered(files, output, **snakemake.params.settings)
    compare_with_archive(snakemake.output)
