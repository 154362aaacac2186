"""Bundle a run. Its page is made anew, of the tables that the archive may hold."""

from pathlib import Path

from senti.report.archive import write_archive
from senti.report.render import page
from senti.workflow.script import job

with job(snakemake) as (_, output):
    config, workflow = snakemake.params.config, Path(snakemake.scriptdir).parent
    shown = page(config["title"], list(map(Path, snakemake.params.page)))
    write_archive(config, workflow, list(map(Path, snakemake.input.results)), shown, output)
