"""Train the judges' adapter again, and fit their calibration."""

from senti.judges.training import rebuild
from senti.workflow.script import job

with job(snakemake) as (files, output):
    rebuild(**files, folder=output.parent)
