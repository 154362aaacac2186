"""Put tables and figures on one page."""

from pathlib import Path

from senti.files import write
from senti.report.render import page
from senti.workflow.script import job

with job(snakemake) as (_, output):
    write(output, page(snakemake.params.title, list(map(Path, snakemake.input))))
