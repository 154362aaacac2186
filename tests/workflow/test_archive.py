import getpass
import io
import re
import socket
import tarfile

import pytest
from click.testing import CliRunner

from senti.cli import main
from senti.data.sentences import read_sentences
from tests.workflow.project import Project

ARCHIVE = "results/archive.tar.gz"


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
        if not name.endswith((".py", ".smk", ".md", ".safetensors"))
    )
    made += b"".join(
        content[: content.index(b"data_offsets")]
        for name, content in files.items()
        if name.endswith(".safetensors")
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


@pytest.mark.slow
def test_a_restored_run_rebuilds_its_tables_without_training(built, tmp_path):
    assert senti("restore", built / ARCHIVE, tmp_path / "restored").exit_code == 0
    restored = Project(tmp_path / "restored")
    restored.forget_logs()
    (restored / "results/table1.csv").unlink()
    restored.run()
    assert restored.trained() == set()
    assert restored.sums("*.csv", "outputs.jsonl") == built.sums("*.csv", "outputs.jsonl")
