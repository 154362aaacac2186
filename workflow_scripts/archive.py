"""Bundle a run."""

from pathlib import Path

from senti.report.archive import write_archive
from senti.report.render import page
from senti.workflow.needs import Needs
from senti.workflow.plan import Plan
from senti.workflow.script import job

with job(snakemake) as (_, output):
    needs = Needs(Plan(snakemake.params.config))
    tables, files = needs.archived()
    shown = page(needs.config.title, needs.page_parts(tables))
    write_archive(snakemake.params.config, Path(snakemake.scriptdir).parent, files, shown, output)
