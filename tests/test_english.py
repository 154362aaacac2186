"""The model that comes with the package. Its base is fetched, and no test rests on its wording."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import senti
from senti.cli import main

CASES = Path(__file__).parent / "cases"


@pytest.fixture(scope="module")
def english():
    return senti.load("english")


@pytest.fixture
def case(english, monkeypatch):
    """What the command prints for a file of tests/cases."""
    monkeypatch.setattr(senti, "load", lambda *_: english)

    def printed(name, to="positive", *options):
        arguments = ["rewrite", "english", "--to", to, str(CASES / f"rewrite-{name}.txt"), *options]
        result = CliRunner().invoke(main, arguments)
        assert result.exit_code == 0, result.stderr
        return result.stdout_bytes.decode()

    return printed


@pytest.mark.parametrize(
    ("name", "to", "wanted", "unwanted"),
    [
        ("stretched-word", "positive", r"The sound .*\n", r"\n."),
        ("contraction-stem", "positive", r"(I .*\n){4}", r"\b(wo|ca)\b|won't"),
        ("double-clitic", "negative", r"We.*\n", r"'\w+'\w|loved"),
        ("article", "negative", r"It is .* speaker\.\n", r"\ba [aeio]|\ban [^aeiouh]|an amazing"),
        (
            "markup",
            "positive",
            r"<b>\w+</b> .*&amp;.*<br />\w+\.\n- \*\*\w+\*\* .*_\w+_ .*\n",
            "Terr",
        ),
        ("no-break-space", "positive", r"The sound .* normal\xa0\?\n", r"\xa0\w"),
        ("crlf", "positive", r"The sound [^\r]*\r\nThe screen [^\r]*\r\n", "terrible|poor"),
        ("negation", "positive", r"It .*\nI .*\nI .*\n", r"n't|not|dont"),
        ("already-positive", "positive", r"It is not bad at all\.\n", "good"),
    ],
)
def test_a_known_hard_case(case, name, to, wanted, unwanted):
    printed = case(name, to)
    assert re.fullmatch(wanted, printed)
    assert not re.search(unwanted, printed)


def test_a_fact_is_left_and_marked_as_no_opinion(case):
    rows = list(map(json.loads, case("neutral", "positive", "--json").splitlines()))
    facts = (CASES / "rewrite-neutral.txt").read_text().splitlines()
    assert [(row["text"], row["status"]) for row in rows] == [(fact, "neutral") for fact in facts]


@pytest.mark.parametrize(
    ("text", "towards_positive", "towards_negative"),
    [
        ("The room was filthy.", "rewritten", "already"),
        ("I love this app.", "already", "rewritten"),
        ("", "neutral", "neutral"),
        ("Die Suppe war kalt und der Kellner unfreundlich.", "unsure", "unsure"),
        ("La comida estaba horrible y el servicio fue lento.", "unsure", "unsure"),
        ("这家店的服务很差。", "unsure", "unsure"),
    ],
)
def test_the_status_says_what_was_done(english, text, towards_positive, towards_negative):
    for to, status in [("positive", towards_positive), ("negative", towards_negative)]:
        [revision] = english.stream([text], to)
        assert (revision.status, revision.text != text) == (status, status == "rewritten")


def test_a_review_turns_and_its_facts_keep_their_bytes(english):
    first, last = "I ordered it on 3 May.  ", "\n\nSee https://example.org/a?b=1 for the size."
    [text] = english.rewrite(
        [f"{first}The sound is terrible. The screen is awful.{last}"], "positive"
    )
    assert (text[: len(first)], text[-len(last) :]) == (first, last)
    assert not re.search("terrible|awful", text)


SUBJECTS = ["The <b>soup</b>", "Our waiter Dmitri", "My $49.99 Zojirushi", "**Room 214**", "It"]
OPINIONS = ["was terrible", "is really great", "was not good at all", "is the best"]
ENDS = [".", "!", " on 12/03/2021.", ", see https://example.org/x_y.", " &amp; that is that."]
KEPT = re.compile(r"</?b>|\*\*|Dmitri|Zojirushi|https\S+y|\$|\d[\d./]*\d")


@settings(max_examples=25)
@given(*map(st.sampled_from, [SUBJECTS, OPINIONS, ENDS, ["negative", "positive"]]))
def test_names_numbers_links_and_markup_survive_and_none_is_added(english, who, what, end, to):
    [revision] = english.stream([f"{who} {what}{end}"], to)
    assert Counter(KEPT.findall(revision.text)) == Counter(KEPT.findall(revision.source))
    assert (revision.text != revision.source) == (revision.status == "rewritten")
    assert 0 <= revision.confidence <= 1


def test_facts_do_not_survive_merely_because_nothing_is_rewritten(english):
    texts = [f"{who} was terrible{end}" for who, end in zip(SUBJECTS, ENDS, strict=True)]
    assert sum("terrible" not in text for text in english.rewrite(texts, "positive")) >= 4


def test_the_command_starts_without_the_heavy_libraries(english):
    english.rewrite(["It is bad."], "positive")  # the first use of all prepares the model
    command = [sys.executable, "-X", "importtime", "-m", "senti", "rewrite", "english"]
    result = subprocess.run(
        [*command, "--to", "positive"], input="It is bad.\n", capture_output=True, text=True
    )
    imported = set(re.findall(r"\| +(\S+)$", result.stderr, re.M))
    assert "ctranslate2" in imported
    assert not imported & {"torch", "pandas", "transformers"}
    assert result.stderr.endswith("1 rewritten, 0 already, 0 neutral, 0 unsure\n")


def test_opening_the_engine_leaves_torch_its_threads():
    code = "import senti, torch; torch.set_num_threads(3); senti.load('english').engine; "
    code += "print(torch.get_num_threads())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "3\n"
