"""Write one table as CSV, Markdown and LaTeX."""

from senti.report.layout import Layout
from senti.report.tables import write_table
from senti.workflow.script import job

with job(snakemake) as (_, output):
    write_table(snakemake.params.kind, Layout(**snakemake.params.layout), output)
