"""A copy of the project, in which a test can edit code and run Snakemake."""

import hashlib
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml
from snakemake.utils import update_config

ROOT = Path(__file__).parents[2]
FOLDERS = "config docs envs profiles rules senti slurm workflow_scripts"
PARTS = f"{FOLDERS} Snakefile pyproject.toml README.md LICENSE"
TINY = """
seeds: [0]
build: {corpora: [demo, other], systems: [smae, rnnlm, sentigan], tables: [table1]}
sampling: {samples: 50}
sources:
  demo.jsonl: {size: 700}
  other.jsonl: {make: demo_corpus, size: 500}
corpora:
  other:
    tasks: [generation]
    pretokenised: true
    filter_threshold: 0
    classifier: {embedding_size: 8, filters: 4, epochs: 1}
    parts: [{source: other.jsonl, format: jsonl}]
systems:
  smae: {settings: {epochs: 2}}
  sentigan: {corpora: [demo], settings: {rounds: 2, discriminator_pretraining: 5}}
"""


@dataclass
class Project:
    folder: Path
    python: Path | str = sys.executable

    @classmethod
    def create(cls, folder, settings=TINY):
        folder.mkdir(exist_ok=True)
        for name in PARTS.split():
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, folder / name)
        shutil.copy(ROOT / "config/demo.yaml", folder / "test.yaml")
        project = cls(folder)
        project.configure("results: results")
        project.configure(settings)
        return project

    def __truediv__(self, name):
        return self.folder / name

    def configure(self, text):
        config = yaml.safe_load((self / "test.yaml").read_text())
        update_config(config, yaml.safe_load(text))
        (self / "test.yaml").write_text(yaml.safe_dump(config, sort_keys=False))

    def append(self, name, text):
        with (self / name).open("a") as file:
            file.write(text)

    def command(self, *arguments):
        config = ["--configfile", "test.yaml"] if (self / "test.yaml").exists() else []
        return [self.python, "-m", "snakemake", *map(str, arguments), *config]

    def run(self, *arguments, succeeds=True):
        result = subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert (result.returncode == 0) == succeeds, result.stdout[-5000:]
        return result.stdout

    def planned(self, *arguments):
        """The first output of each job that a build would run."""
        return set(
            re.findall(r"^ +output: results/([^,\n]+)", self.run(*arguments, "--dry-run"), re.M)
        )

    def sums(self, *patterns):
        paths = (path for pattern in patterns for path in (self / "results").rglob(pattern))
        return {
            path.relative_to(self.folder): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in paths
        }

    def trained(self):
        """The jobs whose last run trained a model, and did not just keep one."""
        logs = self.folder.glob("results/logs/**/*.log")
        return {
            log.relative_to(self / "results/logs").as_posix()
            for log in logs
            if "training on" in log.read_text()
        }

    def forget_logs(self):
        shutil.rmtree(self / "results/logs")
