"""Write the table of metrics against people's ratings."""

from senti.report.render import write_report
from senti.report.tables import agreement
from senti.workflow.script import job

with job(snakemake) as (files, output):
    title = "Metrics against Li et al.'s ratings of Yelp rewrites"
    write_report(output, title, "", agreement(files, **snakemake.params.settings))
