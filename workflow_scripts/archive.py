"""Bundle a run. Its page is made anew, of the tables that the archive may hold."""

import json
from pathlib import Path

from senti.report.archive import Bundle, write_archive
from senti.report.render import page
from senti.workflow.script import job

with job(snakemake) as (_, output):
    params, receipts = snakemake.params, map(Path, snakemake.input.bases)
    folder = output.parent / "bases"
    bases = {
        p.relative_to(folder).with_suffix("").as_posix(): json.loads(p.read_bytes())
        for p in receipts
    }
    bundle = Bundle(
        params.config,
        Path(snakemake.scriptdir).parent,
        list(map(Path, snakemake.input.results)),
        params.released,
        page(params.config["title"], list(map(Path, params.page))),
        params.commit,
        params.lock,
        bases,
    )
    write_archive(bundle, output)
