"""A peer must do the work that it is timed on, and a table must say what was not measured."""

import json
import sys

import psutil
import pytest
from click.testing import CliRunner

import senti
from benchmarks import interfaces, page, peers
from senti.data.sentences import SIDES, Sentence, write_sentences
from senti.methods.reviser.lessons import OPINIONS


def test_the_engine_and_generate_agree():
    english, texts = senti.load("english"), ["The staff were rude.", "It is bad.", "We sat down."]
    ours, plain = english.engine, peers.PlainEngine(english)
    chances = plain.first_words(texts, OPINIONS)
    assert ours.first_words(texts, OPINIONS) == pytest.approx(chances, abs=0.05)
    for beams in (1, 3):
        found = [one.continuations(texts[:2], "negative positive", beams) for one in (ours, plain)]
        for own, theirs in zip(*found, strict=True):
            best = max(own, key=own.get)
            assert len(theirs) == beams
            assert own[best] == pytest.approx(theirs[best], abs=0.4)


def test_a_cell_ends_at_the_cap_with_all_its_processes(tmp_path):
    command = ["sh", "-c", "sleep 60 & echo $! > pid; seq 3; wait"]
    cell = interfaces.measured(command, tmp_path, 1)
    assert interfaces.shown(cell).startswith("stopped at 1 s after 3 lines, ")
    pid = int((tmp_path / "pid").read_text())
    running = {p.pid for p in psutil.process_iter(["status"]) if p.info["status"] == "sleeping"}
    assert pid not in running


@pytest.mark.parametrize(
    ("code", "outcome"),
    [("pass", "done"), ("exit('Error: too few')", "refused"), ("1/0", "failed")],
)
def test_only_a_command_that_worked_has_a_time(code, outcome, tmp_path):
    cell = interfaces.measured([sys.executable, "-c", code], tmp_path, 60)
    assert (cell["outcome"], "seconds" in cell) == (outcome, outcome == "done")


def test_cells_that_were_not_run_say_so_on_the_page(tmp_path, monkeypatch):
    pool = [Sentence(f"it is {side} {number} .", side) for side in SIDES for number in range(10)]
    write_sentences(tmp_path / "yelp/unfiltered.jsonl", pool)
    options = "--only inspect --only generate --size 1 --size 9 --cap 0".split()
    result = CliRunner().invoke(
        interfaces.main, [str(tmp_path), str(tmp_path / "t.json"), *options]
    )
    assert result.exit_code == 0
    outcomes = [cell["outcome"] for cell in json.loads((tmp_path / "t.json").read_text())]
    assert outcomes == ["stopped", "not run"] * 2 + ["not run"] * 4

    monkeypatch.setattr(page, "PAGE", tmp_path / "page")
    page.PAGE.write_text("before <!-- t.md --> old <!-- t.md --> after")
    page.main(tmp_path / "t.md")
    assert "| senti inspect | long | stopped at 0 s, 0 MB | not run |\n" in page.PAGE.read_text()
    assert "old" not in page.PAGE.read_text()
