import re
import subprocess
import sys

import pytest

from senti import methods, metrics
from senti.workflow.fingerprint import ROOT, fingerprint, parse, reached

PACKAGE = ROOT / "senti"
MAY_IMPORT = {
    "data": set(),
    "pretrained": {"data", "training", "methods"},  # where the file of `english` lies
    "training": {"data", "methods", "wordlevel"},  # a method by name, and the classifier
    "wordlevel": {"data", "training"},
    "methods": {"data", "training", "wordlevel", "pretrained"},
    "judges": {"data", "training", "pretrained"},
    "metrics": {"data", "training", "wordlevel", "pretrained", "judges"},
    "report": {"data", "wordlevel", "metrics", "judges"},
}
PAPERS = ["smae", "cae", "mae", "rnnlm", "seqgan", "rankgan", "sentigan", "cgan", "vae", "svae"]


def folders(files):
    return {file.relative_to(PACKAGE).parts[0] for file in files if file.parent != PACKAGE}


def loaded_by(*modules, then="pass"):
    code = f"import sys, {', '.join(modules)}; {then}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_down(layer):
    imported = {file for path in PACKAGE.glob(f"{layer}/**/*.py") for file in parse(path)[1]}
    assert folders(imported) <= {layer, *MAY_IMPORT[layer]}


@pytest.mark.parametrize("method", methods.names())
def test_a_method_reaches_no_other_method_and_nothing_that_scores_it(method):
    files = reached(methods.module_name(method))
    own = {file.relative_to(PACKAGE).parts[1] for file in files if folders([file]) == {"methods"}}
    assert own <= {"__init__.py", method, f"{method}.py"}
    assert not folders(files) & {"metrics", "judges", "report", "workflow"}


@pytest.mark.parametrize("metric", metrics.catalogue())
def test_a_metric_reaches_no_other_metric_and_no_method(metric):
    files = reached(f"senti.metrics.{metric}")
    near = {file.stem for file in files if folders([file]) & {"metrics", "methods"}}
    assert near == {"__init__", metric}


def test_the_dag_and_the_help_need_no_torch():
    rules = "".join(path.read_text() for path in ROOT.glob("rules/*.smk"))
    modules = re.findall(r"^from (senti\S*) import", rules, re.M)
    read = "senti.metrics.catalogue(); [*map(senti.methods.settings_class, senti.methods.names())]"
    assert not {"torch", "pandas"} & loaded_by(*modules, then=read)
    assert not {"torch", "pydantic", "numpy"} & loaded_by("senti.cli")


def test_the_papers_systems_train_and_decode_without_snakemake_kenlm_or_transformers():
    steps = [f"senti.workflow.{name}" for name in ("script", "training", "outputs")]
    loaded = loaded_by("senti.training.job", *steps, *map(methods.module_name, PAPERS))
    assert not {"snakemake", "kenlm", "transformers"} & loaded


def test_using_a_model_imports_nothing_that_only_unix_has():
    files = reached("senti.training.model_file", *map(methods.module_name, methods.names()))
    code = "\n".join(parse(file)[0] for file in [*files, PACKAGE / "cli.py"])
    assert not re.search(r"(import|from) (fcntl|grp|pwd|resource|termios)\b", code)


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


def test_judging_needs_neither_transformers_nor_peft():
    assert not {"transformers", "peft"} & loaded_by("senti.scoring", "senti.judges.panel")
