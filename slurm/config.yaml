# snakemake --profile slurm results/table1.csv
__use_yte__: true  # a value that starts with ? is Python
__variables__:
  # The one place for your site's names. Name a partition that has GPUs, unless device is cpu.
  site:
    # slurm_partition: gpu
    # slurm_account: my-project
    # gpu_model: a100
  without_gpu:
    # slurm_partition: cpu
    gpu_model: ""

__definitions__:
  - import os, re, subprocess
  # The plugin looks at its jobs up to 180 s apart, and squeue forgets them after MinJobAge.
  - forgets = re.search(r"MinJobAge += ([1-9]\d?|1\d\d) ", subprocess.getoutput("scontrol show config"))
  - os.environ["SENTI_SLURM"] = "sacct" if forgets else "squeue"  # the Snakefile starts its watcher

# Snakemake evaluates a resource's value, so a partition named `all` needs quotes.
default-resources:
  <: "?{key: repr(value) for key, value in (site or {}).items()}"
  cpus_per_task: 1
set-resources:
  ?for rule in "make_source split filter whole_reviews fluency_model outputs score agreement judges augmentation_shared augmentation_draw".split():
    ?rule: "?{key: repr(value) for key, value in without_gpu.items()}"

executor: slurm
jobs: 50
local-cores: 2
resources: {scorers: 2}  # at once, in each run's group
keep-going: true  # one failed run does not stop the others
latency-wait: 30
slurm-requeue: true
slurm-jobname-prefix: senti
slurm-status-command: ?os.environ["SENTI_SLURM"]
slurm-init-seconds-before-status-checks: 2
