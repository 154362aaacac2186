import subprocess
import sys

import pytest

from senti import methods
from senti.workflow.fingerprint import ROOT, fingerprint, parse, reached

MAY_IMPORT = {
    "data": {"wordlevel"},
    "wordlevel": {"data", "training"},
    "methods": {"wordlevel", "training", "data", "pretrained"},
    "metrics": {"wordlevel", "training", "data"},
    "report": {"data", "wordlevel"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_down(layer):
    imported = {
        file.relative_to(ROOT / "senti")
        for path in ROOT.glob(f"senti/{layer}/**/*.py")
        for file in parse(path)[1]
    }
    assert {path.parts[0] for path in imported if len(path.parts) > 1} <= {
        layer,
        *MAY_IMPORT[layer],
    }


def loaded_by(*modules):
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_the_dag_and_the_help_need_no_torch():
    settings = "senti.methods as m; list(map(m.settings_class, m.names()))"
    assert not {"torch", "pandas"} & loaded_by(
        "senti.workflow.tables", "senti.archive.bundle", settings
    )
    assert not {"torch", "pydantic", "numpy"} & loaded_by("senti.cli")


def test_training_needs_neither_snakemake_nor_kenlm():
    training = [methods.module_name(method) for method in methods.names()]
    assert not {"snakemake", "kenlm"} & loaded_by("senti.workflow.script", *training)


def test_a_method_reaches_no_other_method():
    reach = {path.name for path in reached("senti.methods.smae") if "methods" in path.parts}
    assert reach == {"__init__.py", "smae.py"}


def test_a_fingerprint_sees_code_only(tmp_path):
    forms = [
        "def f(x):\n    return x+1\n",
        '"""Doc."""\ndef f(x):  # why\n  "Doc."\n  return (x + 1)',
        "def f(x): return x + 2",
    ]
    for number, form in enumerate(forms):
        (tmp_path / f"{number}.py").write_text(form)
    first, restyled, edited = (fingerprint(tmp_path / f"{number}.py") for number in range(3))
    assert first == restyled != edited
