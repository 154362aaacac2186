"""Train one model. Where and how often it saves are no `params`, so that they cause no rebuild."""

from contextlib import nullcontext
from pathlib import Path

from senti.workflow.script import job
from senti.workflow.training import write_model

with job(snakemake) as (files, output):
    from senti.training.devices import own_gpu  # which brings torch, faster inside the job

    device, interval = snakemake.config["device"], float(snakemake.config["checkpoint_seconds"])
    with nullcontext() if device == "cpu" else own_gpu(Path(".snakemake/gpus")):
        write_model(files, output, **snakemake.params.settings, device=device, interval=interval)
