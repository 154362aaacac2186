"""Write the texts that one run is scored on."""

from senti.workflow.outputs import write_outputs
from senti.workflow.script import job

with job(snakemake) as (files, output):
    write_outputs(files, output, **snakemake.params.settings)
