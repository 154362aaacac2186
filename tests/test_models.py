"""Using a model file, from Python and from the command line."""

import json
import subprocess
import sys
from itertools import islice, repeat
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from click.testing import CliRunner

import senti
from senti import methods, rewriting
from senti.cli import main
from senti.data.sentences import Sentence, read_sentences
from senti.errors import SentiError
from senti.training import model_file as format_module
from senti.wordlevel.classifier import Classifier
from senti.wordlevel.generator import WordGenerator
from tests.tiny import TINY

REWRITERS, GENERATORS = (
    [name for name in TINY if methods.settings_class(name).task == task]
    for task in ("transfer", "generation")
)
OLD = Path(__file__).parent / "fixtures/models-format-1"  # written by commit 73db4c7
GAVE = json.loads((OLD / "outputs.json").read_bytes())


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
    assert (result.exit_code, len(lines), lines[1]) == (0, 4, b"")


@pytest.mark.parametrize("method", ["smae", "editor"])
def test_a_stretched_word_is_rewritten(method, model_file):
    text = f"The sound is terrible and t{'i' * 40}ny.\n"
    result = run("rewrite", model_file(method), "--to", "positive", text=text)
    assert (result.exit_code, result.stdout.count("\n")) == (0, 1)


@pytest.mark.parametrize("method", ["editor", "smae"])
def test_a_rewriter_of_format_1_gives_the_rewrites_that_it_gave(method):
    model = senti.load(OLD / f"{method}.safetensors")
    assert model.rewrite(GAVE["texts"], "positive") == GAVE[method]


def test_a_generator_of_format_1_gives_its_samples_and_withholds_a_stray_negation(monkeypatch):
    model = senti.load(OLD / "sentigan.safetensors")
    assert model.generate("negative", 5, seed=1) == GAVE["sentigan"]
    monkeypatch.setattr(
        model, "draw", lambda *_: iter([["The soupn't", "!", ", so it is", "The soup wasn't"]])
    )
    assert model.generate("negative", 1) == ["The soup wasn't"]


@pytest.mark.parametrize("method", TINY)
def test_the_settings_that_are_read_without_torch_are_the_methods_own(method):
    read, imported = methods.settings_class(method), methods.module(method).Settings
    assert read().model_dump() == imported().model_dump()
    for fact in ("task", "starts_from", "measures"):
        assert getattr(read, fact) == getattr(imported, fact)


def test_without_a_gpu_auto_is_the_cpu_and_cuda_is_one_error(model_file, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert senti.load(model_file("rnnlm"), device="auto").device.type == "cpu"
    with pytest.raises(SentiError, match="needs a GPU"):
        senti.load(model_file("rnnlm"), device="cuda")


def test_a_classifier_names_a_label_that_it_does_not_know(files):
    with pytest.raises(SentiError, match="'glad'; the labels are negative, positive"):
        Classifier.load(files["classifier"]).judge([Sentence("good soup", "glad")])


def test_rewriting_streams(model_file):
    endless = senti.load(model_file("smae")).stream(repeat("the soup was bland ."), "positive")
    assert len(set(islice(endless, 3))) == 1


def test_the_work_in_hand_is_bounded_by_its_size():
    sizes = [len(chunk) for chunk in rewriting.chunks(["a" * 100_000] * 5 + [""] * 3000)]
    assert sizes == [2, 2, 2048, 953]


@pytest.mark.parametrize("kind", [tuple, iter, pd.Series, np.array, pd.array, pd.Categorical])
def test_any_column_of_texts_is_read_like_a_list(model_file, kind):
    model, texts = senti.load(model_file("smae")), ["the soup was bland .", "a rude waiter ."]
    assert model.rewrite(kind(texts), "positive") == model.rewrite(texts, "positive")


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_revise_keeps_the_index_and_a_missing_value(model_file, missing):
    model = senti.load(model_file("smae"))
    texts = pd.Series(["the soup was bland .", missing, " "], [7, 7, 2], object)
    frame = model.revise(texts, to="positive")
    assert list(frame) == ["source", "text", "status", "confidence"]
    assert list(frame.index) == [7, 7, 2]
    assert frame.iloc[1].isna().all()
    assert list(frame.status.dropna()) == ["rewritten", "neutral"]
    assert frame.confidence.isna().all()
    assert model.rewrite(texts, "positive") == [frame.text.iloc[0], missing, " "]
    assert list(model.revise([], "positive")) == list(frame)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (pd.DataFrame({"text": ["bad"]}), "one column"),
        (np.array([["bad"]]), "one column"),
        ({"text": ["bad"]}, "one column"),
        (None, "one column"),
        (["bad", 5], "not int"),
        ([["bad"]], "not list"),
    ],
)
def test_what_is_no_column_of_texts_is_refused(model_file, texts, message):
    with pytest.raises(SentiError, match=message):
        senti.load(model_file("smae")).rewrite(texts, "positive")


def test_few_samples_are_the_first_of_many_and_numpy_integers_serve(model_file):
    model = senti.load(model_file("rnnlm"))
    many = model.generate("positive", 1000, seed=3)
    for n in (5, 300):
        assert model.generate("positive", np.int64(n), seed=np.int8(3)) == many[:n]
    with pytest.raises(SentiError, match="whole numbers"):
        model.generate("positive", 5, seed=0.5)


def test_a_model_that_needs_no_torch_is_opened_and_used_without_it(tmp_path):
    script = """
import sys, numpy
from pathlib import Path
from senti.rewriting import Revision, Rewriter
from senti.training.model_file import load_model, save_model

class Repeat(Rewriter):
    labels = ["long"]
    def __init__(self, times): self.times = times
    def saved(self): return {}, {"times": numpy.float16([self.times])}
    rebuild = classmethod(lambda cls, header, tensors, device: cls(int(tensors["times"][0])))
    def revise_chunk(self, texts, label):
        return [Revision(text, text * self.times, "rewritten") for text in texts]

save_model(Path(sys.argv[1]), Repeat(3))
print(load_model(Path(sys.argv[1]), kind=Repeat).rewrite("ab", "long"))
print({"torch", "pandas"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "model"], text=True)
    assert printed == "['ababab']\nset()\n"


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


def test_generate_writes_to_a_file(model_file, tmp_path):
    arguments = ["generate", model_file("rnnlm"), "--label", "negative", "--seed", 1]
    assert run(*arguments, "--out", tmp_path / "new.txt").stdout == ""
    assert (tmp_path / "new.txt").read_text() == run(*arguments).stdout != ""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("new.CSV", 'text,label\n"\'=1+1, ""good""",positive\n'),
        ("new.tsv", 'text\tlabel\n"\'=1+1, ""good"""\tpositive\n'),
        ("new.jsonl", '{"text": "=1+1, \\"good\\"", "label": "positive"}\n'),
        ("new.xlsx", None),
    ],
)
def test_generate_writes_tables_in_which_a_text_stays_text(
    name, content, model_file, tmp_path, monkeypatch
):
    monkeypatch.setattr(WordGenerator, "draw", lambda *_: iter([['=1+1, "good"']]))
    out = tmp_path / name
    result = run("generate", model_file("rnnlm"), "--label", "Positive", "-n", 1, "--out", out)
    assert (out.read_text() if out.exists() else None) == content
    assert ("cannot write .xlsx" in result.stderr) == (content is None)


def test_a_word_level_generator_meets_a_topic_and_a_prefix_by_withholding(model_file):
    texts = senti.load(model_file("rnnlm")).generate("positive", 9, 0, about="was", prefix="The")
    assert len(set(texts)) == 9
    assert all(text.startswith("the") and " was" in text for text in texts)


def test_using_a_model_leaves_torchs_generator_alone(model_file):
    path, before = model_file("rnnlm"), torch.get_rng_state()
    senti.load(path).generate("positive", 3)
    assert torch.equal(before, torch.get_rng_state())


def test_training_sentences_and_contact_details_are_withheld(model_file, files, monkeypatch):
    model, known = senti.load(model_file("sentigan")), read_sentences(files["train"])[0].text
    drawn = [known.upper(), "new one", "ring 555-010-4477", "mail a@example.org"]
    dated = ["it came on 31/07/2018", "by 2018-07-31 it broke"]
    drawn += ["on 31/07/2018 ring 06.12.34.56.78", *dated]
    monkeypatch.setattr(model, "draw", lambda *_: iter([drawn]))
    assert model.generate("positive", 3) == ["new one", *dated]
    assert known.encode() not in model_file("sentigan").read_bytes()


def test_a_model_that_only_copies_says_so(model_file, monkeypatch):
    model = senti.load(model_file("rnnlm"))
    model.remember([Sentence("again", "positive")])
    monkeypatch.setattr(model, "draw", lambda *_: repeat(["again"] * 1000))
    with pytest.raises(SentiError, match="after 0 texts, the model finds no more"):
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
