"""Write the blind sheets of a new rating round."""

from pathlib import Path

from senti.report.layout import Layout
from senti.report.ratings import start_round
from senti.workflow.script import job, log

with job(snakemake):
    folder = start_round(Layout(**snakemake.params.layout), Path(snakemake.params.folder))
    log.warning(
        "Give each rater a sheet from %s, keep key.json from them, and put what comes back in %s",
        folder / "sheets",
        folder / "returned",
    )
