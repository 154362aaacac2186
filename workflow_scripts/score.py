"""Measure one file of outputs by one metric."""

from senti.metrics import measure_files
from senti.workflow.script import job

with job(snakemake) as (files, output):
    measure_files(files, output, **snakemake.params.settings)
