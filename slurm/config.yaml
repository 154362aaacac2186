# snakemake --profile slurm results/table1.csv
# Only training is submitted. Downloads, sampling, scores and tables run where you start it.
default-resources:
  # The one place for your site's names. Name a partition that has GPUs, unless device is cpu.
  # slurm_partition: gpu
  # slurm_account: my-project
  # gpu_model: a100
  cpus_per_task: 1

executor: slurm
jobs: 50
local-cores: 2
keep-going: true  # one failed run does not stop the others
retries: 3  # each attempt has twice the time, and goes on from the checkpoint
latency-wait: 30
slurm-status-command: squeue  # sacct waits for ever without accounting, and after scancel
slurm-init-seconds-before-status-checks: 5
