from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

for catalogue in sorted(Path(workflow.basedir).glob("config/catalogue/*.yaml")):

    configfile: catalogue


configfile: f"{workflow.basedir}/config/config.yaml"


include: "rules/common.smk"
include: "rules/targets.smk"
include: "rules/data.smk"
include: "rules/classifiers.smk"
include: "rules/training.smk"
include: "rules/outputs.smk"
include: "rules/metrics.smk"
include: "rules/tables.smk"
include: "rules/judges.smk"
include: "rules/augmentation.smk"
include: "rules/ratings.smk"
include: "rules/archive.smk"
include: "rules/reference.smk"


onstart:
    if status_command := os.environ.get("SENTI_SLURM"):  # the Slurm profile sets it
        try:
            watch(status_command)
        except SentiError as error:
            raise WorkflowError(f"Slurm's jobs cannot be followed: {error}") from None


onerror:
    set_aside_stale()


rule all:
    """Everything that needs no human rater."""
    default_target: True
    input:
        everything,
    localrule: True


rule downloads:
    """All that `all` needs a network for."""
    input:
        downloaded,
    localrule: True
