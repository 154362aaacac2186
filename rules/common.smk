# The checked config, the names of files, and how a job is started.

import json
import os
import re
import shlex
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod

from senti.archive.bundle import source_digest
from senti.errors import SentiError
from senti.files import sha256
from senti.workflow.failures import record_finished_jobs_only
from senti.workflow.fingerprint import ROOT
from senti.workflow.plan import COPY, HUMAN, REAL, Plan

try:
    PLAN = Plan(config)
except SentiError as error:
    raise WorkflowError(f"Invalid config. {error}") from None

CONFIG = PLAN.config
RESULTS = os.path.normpath(CONFIG.results)
CORPUS = f"{RESULTS}/corpora/{{corpus}}"
RUN = f"{RESULTS}/runs/{{corpus}}/{{system}}/seed{{seed}}"
MODEL = f"{RUN}/model.safetensors"
LOGS = f"{RESULTS}/logs"
RUN_LOGS = f"{LOGS}/{{corpus}}/{{system}}/seed{{seed}}"

# A rule's command is `job SCRIPT ...` or `training_job SCRIPT ...`. Where Python and the scripts
# lie, the device and the checkpoint interval stand in those two functions, so that they cause no
# rebuild. All that should is in `params`.
SCRIPTS = Path(workflow.basedir, "workflow_scripts")
UNDER_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
PYTHON = shlex.quote("python" if UNDER_CONDA else sys.executable)
LAUNCH = shlex.quote(str(SCRIPTS / "launch.py"))
TRAINING = f"--device {CONFIG.device} --interval {CONFIG.checkpoint_seconds}"
FUNCTIONS = f"""set -euo pipefail
job() ( PYTHONPATH={shlex.quote(str(ROOT))} exec {PYTHON} {LAUNCH} "$@" )
training_job() ( job "$@" {TRAINING} )
"""
shell.prefix(FUNCTIONS.replace("{", "{{").replace("}", "}}"))

GPUS = 0 if CONFIG.device == "cpu" else 1
CPU_ENV = f"{workflow.basedir}/envs/cpu.yaml"
TRAINING_ENV = f"{workflow.basedir}/envs/{'cuda' if GPUS else 'cpu'}.yaml"


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def systems_of(task):
    return one_of({system for (_, system), run in PLAN.runs.items() if run.task == task})


wildcard_constraints:
    corpus=one_of(CONFIG.corpora),
    system=one_of([*PLAN.systems, *CONFIG.released, REAL, COPY, HUMAN]),
    seed=r"\d+",
    stage="|validation/",
