"""Using a model file, from Python and from the command line."""

import subprocess
import sys
from itertools import islice, repeat

import pytest
import torch
from click.testing import CliRunner

import senti
from senti import methods
from senti.cli import main
from senti.data.sentences import Sentence, read_sentences
from senti.errors import SentiError
from senti.training import model_file as format_module

REWRITERS, GENERATORS = (
    [m for m, t in methods.tasks().items() if t == task] for task in ("transfer", "generation")
)


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text)


@pytest.mark.parametrize("method", REWRITERS)
def test_a_rewrite_is_the_same_alone_or_in_any_batch(method, model_file, files):
    model, texts = (
        senti.load(model_file(method)),
        [s.text for s in read_sentences(files["valid"])[:12]],
    )
    together = model.rewrite(texts, to="positive")
    assert together == [model.rewrite([text], to="positive")[0] for text in texts]
    assert together == model.rewrite(texts[::-1], to="Positive")[::-1]


@pytest.mark.parametrize("method", REWRITERS)
def test_one_line_comes_out_for_each_line_in(method, model_file):
    text = "\ufeffThe soup was BLAND.\r\n\n好 ☃\x0c\u2028 x\n" + "the dull film , " * 40
    result = run("rewrite", model_file(method), "--to", "positive", text=text)
    lines = result.stdout_bytes.split(b"\n")
    assert (result.exit_code, len(lines), lines[1], lines[4]) == (0, 5, b"", b"")


def test_rewriting_streams(model_file):
    endless = senti.load(model_file("smae")).stream(repeat("the soup was bland ."), "positive")
    assert len(set(islice(endless, 3))) == 1


@pytest.mark.parametrize("method", GENERATORS)
def test_generate_prints_exactly_n_lines_by_seed(method, model_file):
    printed = run(
        "generate", model_file(method), "--label", "negative", "-n", 70, "--seed", 1
    ).stdout.splitlines()
    model = senti.load(model_file(method))
    assert (
        printed == model.generate("negative", 70, seed=1) != model.generate("negative", 70, seed=2)
    )
    assert len(printed) == 70
    assert all(line and "<" not in line for line in printed)


def test_using_a_model_leaves_torchs_generator_alone(model_file):
    path, before = model_file("rnnlm"), torch.get_rng_state()
    senti.load(path).generate("positive", 3)
    assert torch.equal(before, torch.get_rng_state())


def test_training_sentences_and_contact_details_are_withheld(model_file, files, monkeypatch):
    model, known = senti.load(model_file("sentigan")), read_sentences(files["train"])[0].text
    drawn = [known.upper(), "new one", "ring 555-010-4477", "mail a@example.org", "new two"]
    monkeypatch.setattr(model, "raw", lambda *_: iter(drawn))
    assert model.generate("positive", 2) == ["new one", "new two"]
    assert known.encode() not in model_file("sentigan").read_bytes()


def test_a_negation_on_the_wrong_word_is_withheld(model_file, monkeypatch):
    model, sound = senti.load(model_file("rnnlm")), ["It WON'T go", "it ca n't go", "Isn’t it?"]
    drawn = ["It would notn't go", "I didn'tn't", "I'mn't", "a soup n't", *sound]
    monkeypatch.setattr(model, "raw", lambda *_: iter(drawn))
    assert model.generate("positive", 3) == sound


def test_a_model_that_only_copies_says_so(model_file, monkeypatch):
    model = senti.load(model_file("rnnlm"))
    model.remember([Sentence("again", "positive")])
    monkeypatch.setattr(model, "raw", lambda *_: repeat("again"))
    with pytest.raises(SentiError, match="only repeats"):
        model.generate("positive", 1)


def test_a_closed_pipe_ends_generate_quietly(model_file):
    command = [
        sys.executable,
        "-m",
        "senti",
        "generate",
        model_file("rnnlm"),
        "--label",
        "positive",
        "-n",
        "9999999",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-9], lambda b: b[:-1] + bytes([b[-1] ^ 1]), lambda b: b""]
)
def test_a_damaged_file_gives_one_error(model_file, tmp_path, damage):
    (tmp_path / "model").write_bytes(damage(model_file("rnnlm").read_bytes()))
    result = run("generate", tmp_path / "model", "--label", "positive")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "damaged" in result.stderr


def test_a_newer_format_is_refused(model_file, monkeypatch):
    path = model_file("rnnlm")
    monkeypatch.setattr(format_module, "FORMAT", 0)
    with pytest.raises(SentiError, match="newer senti"):
        senti.load(path)


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["rewrite", "--to", "glad"], "", "the labels are negative, positive"),
        (["rewrite", "--to", "positive"], b"ok\ncaf\xe9", "line 2 is not UTF-8"),
        (["rewrite", "--to", "positive"], "a " * 60_000, "limit of 100,000"),
        (["generate", "--label", "positive"], "", "use it with `senti rewrite`"),
    ],
    ids=["label", "encoding", "length", "kind"],
)
def test_misuse_is_named(model_file, arguments, text, message):
    result = run(arguments[0], model_file("smae"), *arguments[1:], text=text)
    assert result.exit_code == 1
    assert message in result.stderr
