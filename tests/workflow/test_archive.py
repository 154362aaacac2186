import getpass
import io
import json
import re
import shutil
import socket
import subprocess
import tarfile
import venv

import pytest
import sacrebleu
import yaml
from click.testing import CliRunner

from senti.cli import main
from senti.data.demo import demo_sentences
from senti.data.sentences import read_sentences, write_sentences
from senti.files import write
from tests.workflow.project import ROOT, Project

ARCHIVE = "results/archive.tar.gz"
OLD_ARCHIVE = ROOT / "tests/fixtures/archive-format-1.tar.gz"  # written by senti 0.1.0


def senti(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def contents(path):
    with tarfile.open(path) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar}


def repacked(files, path):
    with tarfile.open(path, "w:gz", compresslevel=1) as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return path


def test_the_same_results_give_the_same_bytes(project):
    before = (project / ARCHIVE).read_bytes()
    (project / ARCHIVE).unlink()
    project.run(ARCHIVE)
    assert (project / ARCHIVE).read_bytes() == before


def test_it_holds_no_corpus_and_nothing_of_this_machine(built):
    files = contents(built / ARCHIVE)
    made = b"\n".join(
        content
        for name, content in files.items()
        if not (name.startswith("senti/") or name.endswith((".py", ".smk", ".md", ".safetensors")))
    )
    made += b"".join(
        content[: content.index(b"data_offsets")]
        for name, content in files.items()
        if name.startswith("results/") and name.endswith(".safetensors")
    )
    held_out = read_sentences(built / "results/corpora/demo/test.jsonl")
    assert not [s for s in held_out if s.text.encode() in made]
    assert str(built.folder.parent).encode() not in made
    assert not re.search(
        rf"\b{getpass.getuser()}\b|\b{re.escape(socket.gethostname())}\b".encode(), made
    )
    assert {"results/table1.csv", "results/logs/demo/smae/seed0/train.log", "versions.json"} < set(
        files
    )


def test_verify_names_each_changed_missing_and_extra_file(built, tmp_path):
    assert senti("verify", built / ARCHIVE).exit_code == 0
    files = contents(built / ARCHIVE) | {"stowaway": b""}
    files["results/table1.csv"] = files["results/table1.csv"].replace(b"0", b"1", 1)
    del files["Snakefile"]
    result = senti("verify", repacked(files, tmp_path / "other.tar.gz"))
    assert result.exit_code == 1
    assert result.stderr.splitlines()[1:] == [
        "missing: Snakefile",
        "changed: results/table1.csv",
        "extra: stowaway",
    ]


@pytest.mark.parametrize("place", [0, 5000, -5])
def test_one_changed_byte_fails(built, tmp_path, place):
    content = bytearray((built / ARCHIVE).read_bytes())
    content[place] ^= 1
    (tmp_path / "archive").write_bytes(content)
    result = senti("verify", tmp_path / "archive")
    assert (result.exit_code, "does not match" in result.stderr) == (1, True)


def test_restore_overwrites_nothing_and_stays_inside(built, tmp_path):
    escaping = repacked(contents(built / ARCHIVE) | {"../outside": b""}, tmp_path / "archive")
    assert "extra: ../outside" in senti("restore", escaping, tmp_path / "new").stderr
    assert "not an empty folder" in senti("restore", built / ARCHIVE, tmp_path).stderr
    assert list(tmp_path.iterdir()) == [escaping]


@pytest.fixture
def restored(built, tmp_path):
    assert senti("restore", built / ARCHIVE, tmp_path / "restored").exit_code == 0
    return Project(tmp_path / "restored")


@pytest.mark.slow
def test_installed_from_its_own_lock_file_it_rebuilds_its_tables_without_training(
    built, restored, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(restored / ".venv", with_pip=True)
    restored.python = restored / ".venv/bin/python"
    pip = [restored.python, "-m", "pip", "--quiet"]
    # Without dependencies, so that `check` shows the lock file to be whole.
    options = "--no-deps --no-compile --requirement requirements.lock".split()
    subprocess.run([*pip, "install", *options], cwd=restored.folder, check=True)
    subprocess.run([*pip, "check"], check=True)
    restored.forget_logs()
    (restored / "results/table1.csv").unlink()
    restored.run()
    shutil.rmtree(restored / ".venv")
    assert restored.trained() == set()
    assert restored.sums("*.csv", "outputs.jsonl") == built.sums("*.csv", "outputs.jsonl")


def test_another_corpus_stops_a_restored_build_before_it_replaces_a_model(restored):
    before, config = restored.sums("*.safetensors"), restored / "config/config.yaml"
    config.write_text(config.read_text().replace("size: 500\n", "size: 499\n"))
    messages = restored.run(succeeds=False)
    assert "results/corpora/other/unfiltered.jsonl is not the archive's" in messages
    assert restored.sums("*.safetensors") == before


def test_a_reviewer_gets_the_commit_the_docs_and_own_outputs_but_no_site_name(project, tmp_path):
    sentences = read_sentences(project / "results/corpora/demo/test.jsonl")
    own = {label: tmp_path / label / "out.txt" for label in ("negative", "positive")}
    for label, path in own.items():
        write(path, "".join(f"not {label}\n" for s in sentences if s.label == label))
    files = json.dumps({label: str(path) for label, path in own.items()})
    project.configure(f"released: {{mine: {{corpus: demo, files: {files}}}}}")
    project.configure("tables: {table1: {systems: [released]}}")
    profile = project / "slurm/config.yaml"
    profile.write_text(re.sub("# (slurm_account:).*", r'\1 "secret"', profile.read_text()))
    git = ["git", "-C", project.folder, "-c", "user.name=x", "-c", "user.email=x@example.com"]
    for command in ("init -q", "add Snakefile", "commit -q -m first"):
        subprocess.run([*git, *command.split()], check=True)

    project.run(ARCHIVE)
    files = contents(project / ARCHIVE)
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    assert json.loads(files["manifest.json"])["commit"] == head
    places = yaml.safe_load(files["config/config.yaml"])["released"]["mine"]["files"]
    assert [files[places[label]] for label in own] == [path.read_bytes() for path in own.values()]
    assert files["docs/methods/smae.md"] == (ROOT / "docs/methods/smae.md").read_bytes()
    assert b"secret" not in files["slurm/config.yaml"]
    assert f"sacrebleu=={sacrebleu.__version__}" in files["requirements.lock"].decode().split()


def test_restoring_onto_or_under_a_file_gets_one_line(tmp_path):
    (tmp_path / "file").write_text("mine")
    for target in ("file", "file/folder"):
        result = senti("restore", OLD_ARCHIVE, tmp_path / target)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert (tmp_path / "file").read_text() == "mine"


def test_an_archive_of_the_first_release_verifies_and_restores(tmp_path):
    assert senti("verify", OLD_ARCHIVE).exit_code == 0
    assert senti("restore", OLD_ARCHIVE, tmp_path).exit_code == 0
    for name, content in contents(OLD_ARCHIVE).items():
        assert (tmp_path / name).read_bytes() == content
    model = tmp_path / "results/runs/demo/rnnlm/seed0/model.safetensors"
    assert len(senti("generate", model, "--label", "negative", "-n", 3).stdout.splitlines()) == 3


@pytest.mark.slow
def test_an_archive_of_the_first_release_rebuilds_with_its_own_code(tmp_path):
    assert senti("restore", OLD_ARCHIVE, tmp_path).exit_code == 0
    restored = Project(tmp_path)
    before = restored.sums("*.safetensors")
    restored.forget_logs()
    (restored / "results/sentigan/table1.csv").unlink()
    restored.run()
    assert "demo,rnnlm,perplexity" in (restored / "results/sentigan/table1.csv").read_text()
    assert (restored.trained(), restored.sums("*.safetensors")) == (set(), before)


def unmarked(content):
    """Without the marks around an example's changed words."""
    return re.sub(rb"</?(?:em|strong)>|\*", b"", content)


@pytest.mark.slow
def test_it_holds_no_text_of_a_users_corpus_unless_asked(tmp_path):
    mine = tmp_path / "elsewhere/mine.jsonl"
    write_sentences(mine, demo_sentences(300))
    project = Project.create(tmp_path / "project")
    project.configure(f"corpora: {{demo: {{parts: [{{source: '{mine}', format: jsonl}}]}}}}")
    project.configure("corpora: {demo: {filter_threshold: 0}}")
    project.configure("build: {corpora: [demo], systems: [smae], tables: [table1, smae/table5]}")
    texts = [sentence.text.encode() for sentence in read_sentences(mine)]

    project.run(ARCHIVE)
    files = contents(project / ARCHIVE)
    whole = unmarked(b"\n".join(files.values()))
    assert not [text for text in [*texts, str(tmp_path).encode()] if text in whole]
    assert not [name for name in files if name.endswith("outputs.jsonl")]
    assert b"Table 1 of both papers" in files["results/report.html"]

    project.configure("archive_text: true")
    project.run(ARCHIVE)
    files = contents(project / ARCHIVE)
    assert any(text in unmarked(files["results/report.html"]) for text in texts)
    assert "results/runs/demo/smae/seed0/outputs.jsonl" in files
