# The checked config, the names of files, and how a rule asks what its job needs.

import os
import re
import shlex
from pathlib import Path

from snakemake.exceptions import WorkflowError

from senti import metrics
from senti.data.tables import text_files
from senti.errors import SentiError
from senti.files import sha256
from senti.methods import ENGLISH, module_name, own_data
from senti.report.archive import commit_of, lock_file, source_digest
from senti.report.layout import VALIDATION, Paths, returned_sheets
from senti.workflow.fingerprint import ROOT, fingerprint, libraries, pinned_bases
from senti.workflow.needs import RATED_CORPUS, RATINGS, Needs
from senti.workflow.plan import Plan
from senti.workflow.slurm import watch

try:
    PLAN = Plan(config)
except SentiError as error:
    raise WorkflowError(f"Invalid config. {error}") from None

CONFIG, NEEDS = PLAN.config, Needs(PLAN)
RESULTS, LOGS = NEEDS.results, NEEDS.results / "logs"
CORPUS = Paths(RESULTS, "{corpus}")
RUN = Paths(RESULTS, "{corpus}", "{system}", "{seed}")
STAGE = RUN._replace(stage="{stage}")
SCORING = "scoring_{corpus}_{system}_{seed}"  # on a cluster, outputs and their scores are one job

TRAINING, PREPARING = 1, 2  # priorities: long jobs go early, and what they wait for goes first
GPUS = 0 if CONFIG.device == "cpu" else 1
CPU_ENV = f"{workflow.basedir}/envs/cpu.yaml"
TRAINING_ENV = f"{workflow.basedir}/envs/{'cuda' if GPUS else 'cpu'}.yaml"

# Jobs import the package that this file imports, under conda too.
PREFIX = f"set -euo pipefail; export PYTHONPATH={shlex.quote(str(ROOT))}; "
shell.prefix(PREFIX.replace("{", "{{").replace("}", "}}"))


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


resource_scopes:
    scorers="local",


wildcard_constraints:
    corpus=one_of(CONFIG.corpora),
    system=one_of(PLAN.names),
    seed=r"\d+",
    stage=one_of(["", VALIDATION]),
    metric=one_of(metrics.catalogue()),


def code(script, *modules):
    """Stands in for a script's time of change, which the default profile has Snakemake ignore."""
    return fingerprint(Path(workflow.basedir, "workflow_scripts", f"{script}.py"), *modules)


def job_of(need, wildcards, **more):
    """What a method of NEEDS gives for these wildcards."""
    fields = dict(wildcards.items())
    at = Paths(RESULTS, **{key: fields.pop(key) for key in Paths._fields if key in fields})
    return need(at, **fields, **more)


def files(need, **more):
    return unpack(lambda wildcards: job_of(need, wildcards, **more).files)


def settings(need, **more):
    return lambda wildcards: job_of(need, wildcards, **more).settings


def job_code(script, need):
    return lambda wildcards: code(script, *job_of(need, wildcards).modules)


def job_libraries(need):
    return lambda wildcards: libraries(*job_of(need, wildcards).modules)


def receipts(bases):
    return [RESULTS / f"bases/{name}.json" for name in bases]


def bases_of(*modules):
    return receipts(pinned_bases(*modules))


def run_bases(at):
    return receipts(NEEDS.bases(at))


def metric_bases(metric):
    return bases_of(f"senti.metrics.{metric}")


def source_of(wildcards):
    return CONFIG.sources[wildcards.source]


def oracle_of(wildcards):
    name = source_of(wildcards).oracle
    return {"oracle": NEEDS.source(name)} if name else {}


def corpus_sources(wildcards):
    return {name: str(NEEDS.source(name)) for name in CONFIG.corpora[wildcards.corpus].sources()}


def within(paths):
    """A folder's time does not show an edit to one of its files."""
    return [file for p in map(Path, paths) for file in (text_files(p) if p.is_dir() else [p])]
