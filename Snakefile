from snakemake.utils import min_version

min_version("9.27")


configfile: f"{workflow.basedir}/config/sources.yaml"
configfile: f"{workflow.basedir}/config/corpora.yaml"
configfile: f"{workflow.basedir}/config/config.yaml"


include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/classifiers.smk"
include: "rules/training.smk"
include: "rules/transfer.smk"
include: "rules/generation.smk"
include: "rules/metrics.smk"
