"""Train one model. Where and how often it saves are no `params`, so that they cause no rebuild."""

from senti.workflow.script import job
from senti.workflow.training import write_model

with job(snakemake) as (files, output):
    device, interval = snakemake.config["device"], float(snakemake.config["checkpoint_seconds"])
    write_model(files, output, **snakemake.params.settings, device=device, interval=interval)
