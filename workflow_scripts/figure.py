"""Draw one figure."""

from senti.report.figures import KINDS, save
from senti.report.layout import Layout
from senti.workflow.script import job

with job(snakemake) as (_, output):
    save(KINDS[snakemake.params.kind](Layout(**snakemake.params.layout)), output)
