"""Fetch one base model into Hugging Face's cache, and record its files' checksums."""

import json

from senti.errors import SentiError
from senti.files import sha256, write
from senti.pretrained.bases import FILES, Base
from senti.workflow.script import job, log

with job(snakemake) as (_, output):
    try:
        folder = Base(*snakemake.wildcards.base.split("@")).folder()
        paths = sorted(path for pattern in FILES for path in folder.glob(pattern))
    except SentiError as error:
        if not snakemake.params.optional:
            raise
        log.warning("The scores may go without the judges: %s", error)
        paths = []
    write(output, json.dumps({path.name: sha256(path) for path in paths}, indent=1))
