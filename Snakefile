from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

for catalogue in sorted(Path(workflow.basedir).glob("config/catalogue/*.yaml")):

    configfile: catalogue


configfile: f"{workflow.basedir}/config/config.yaml"


include: "rules/common.smk"
include: "rules/inputs.smk"
include: "rules/targets.smk"
include: "rules/data.smk"
include: "rules/classifiers.smk"
include: "rules/training.smk"
include: "rules/transfer.smk"
include: "rules/generation.smk"
include: "rules/metrics.smk"
include: "rules/tables.smk"
include: "rules/ratings.smk"
include: "rules/archive.smk"
include: "rules/reference.smk"


onstart:
    record_finished_jobs_only(workflow.persistence)


rule all:
    """Everything that needs no human rater. Naming the steps between brings back a deleted one."""
    default_target: True
    input:
        f"{RESULTS}/report.html",
        lambda wildcards: [*report_files(), *run_files(), *corpus_files()],
    localrule: True
