"""Write the table and the plot of what new rows are worth."""

from senti.augmenting.results import write_results
from senti.workflow.script import job

with job(snakemake) as (_, output):
    given = snakemake.params
    write_results(given.draws, output, given.settings, given.caption)
