"""Write one table as CSV, Markdown and LaTeX."""

import json
from collections import defaultdict

from safetensors import safe_open

from senti.report.layout import Layout
from senti.report.tables import write_table
from senti.workflow.script import job


def mixed_versions(models: list[str]) -> str:
    """An upgrade trains no model again, so a table says when its models' libraries differ."""
    versions = defaultdict(set)
    for path in models:
        with safe_open(path, "np") as file:
            for name, version in json.loads(file.metadata()["senti"]).get("libraries", {}).items():
                versions[name].add(version)
    several = {name: sorted(own) for name, own in versions.items() if len(own) > 1}
    mixed = [f"{name} {' and '.join(own)}" for name, own in several.items()]
    return f" Its models were trained with mixed versions: {'; '.join(mixed)}." if mixed else ""


with job(snakemake) as (_, output):
    layout = snakemake.params.layout
    layout["caption"] += mixed_versions([p for p in snakemake.input if p.endswith(".safetensors")])
    write_table(snakemake.params.kind, Layout(**layout), output)
