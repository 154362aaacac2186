"""Join the training sentences into their reviews again."""

from senti.data.whole_reviews import write_whole_reviews
from senti.workflow.script import job

with job(snakemake) as (files, output):
    write_whole_reviews(files, output, **snakemake.params.settings)
