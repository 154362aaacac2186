"""`senti rewrite`: lines and tables come back as they came, with nothing changed but the text."""

import csv
import datetime
import decimal
import gzip
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import senti
from senti.cli import main
from senti.rewriting import Revision, Rewriter

EDITOR = Path(__file__).parent / "fixtures/models-format-1/editor.safetensors"
COMMAND = [sys.executable, "-m", "senti", "rewrite", EDITOR, "--to", "positive"]


class Swap(Rewriter):
    labels = ("negative", "positive")
    saved = rebuild = None

    def revise_chunk(self, texts, label):
        return [
            Revision(text, text.replace("bad", "good").removeprefix("Not "), "rewritten", 0.9)
            if "bad" in text
            else Revision(text, text, "neutral", 0.5)
            for text in texts
        ]


def rewrite(*arguments, text=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(senti, "load", lambda *_: Swap())
        arguments = ["rewrite", "model", "--to", "positive", *map(str, arguments)]
        return CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    monkeypatch.chdir(tmp_path)


@given(st.lists(st.sampled_from(["bad", "é, ", "\r", "\n", "\r\n", "\ufeff", "\u2028", " "])))
def test_lines_keep_every_other_byte(pieces):
    text = "".join(pieces)
    assert rewrite(text=text.encode()).stdout_bytes == text.replace("bad", "good").encode()


def test_json_has_an_object_a_line_and_the_statuses_are_counted():
    result = rewrite("--json", text="\ufeffIt is bad.\r\n\r\n" * 5000)
    first = dict(source="It is bad.", text="It is good.", status="rewritten", confidence=0.9)
    blank = dict(source="", text="", status="neutral", confidence=0.5)
    assert list(map(json.loads, result.stdout.splitlines())) == [first, blank] * 5000
    assert result.stderr.endswith("5,000 rewritten, 0 already, 5,000 neutral, 0 unsure\n")


def test_a_line_is_answered_while_the_pipe_is_open():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdin.write(b"the soup was bland .\r\n")
            process.stdin.flush()
            assert process.stdout.readline().endswith(b"\r\n")


ADDED = "rewrite,status,confidence"
TABLES = [
    (
        "a.csv",
        '\ufeffid,review\r\n007,"So bad,\n""really"""\r\n8,\r\n \r\n,\r\n9',
        f'\ufeffid,review,{ADDED}\r\n007,"So bad,\n""really""","So good,\n""really""",rewritten,0.9'
        "\r\n8,,,neutral,0.5\r\n \r\n,,,neutral,0.5\r\n9,,,neutral,0.5",
    ),
    (
        "a.csv",
        'Export\n"text";"n"\n"It is bad, sadly";1,50\n',
        'Export\n"text";"n";rewrite;status;confidence\n'
        '"It is bad, sadly";1,50;It is good, sadly;rewritten;0.9\n',
    ),
    (
        "a.tsv",
        'The 5" lid is bad\tbad\nIt came on Monday\tok\n',
        'The 5" lid is bad\tbad\tThe 5" lid is good\trewritten\t0.9\n'
        "It came on Monday\tok\tIt came on Monday\tneutral\t0.5\n",
    ),
    (
        "a.csv",
        "review\nNot =1+1 bad\n- bad; so\nfine\n",
        f"review,{ADDED}\nNot =1+1 bad,'=1+1 good,rewritten,0.9\n"
        "- bad; so,- good; so,rewritten,0.9\nfine,fine,neutral,0.5\n",
    ),
    (
        "a.jsonl",
        '{"n":1.10,"text":"bad \\u00e9","x":[{"y":null}]}\r\n{"text":null}\r\n{}',
        '{"n":1.10,"text":"bad \\u00e9","x":[{"y":null}], '
        '"rewrite": "good é", "status": "rewritten", "confidence": 0.9}\r\n'
        '{"text":null, "rewrite": null, "status": null, "confidence": null}\r\n'
        '{"rewrite": null, "status": null, "confidence": null}',
    ),
    (
        "a.json",
        '{"v": 1e3, "rows": [\n {"a": {"b": "it is bad"}\n }\n]}\n',
        '{"v": 1e3, "rows": [\n {"a": {"b": "it is bad"}, '
        '"rewrite": "it is good", "status": "rewritten", "confidence": 0.9\n }\n]}\n',
    ),
]


@pytest.mark.parametrize(("name", "typed", "expected"), TABLES)
def test_a_table_keeps_its_bytes_and_gains_three_columns(name, typed, expected):
    Path(name).write_bytes(typed.encode())
    assert rewrite(name).stdout_bytes.decode() == expected
    Path(f"{name}.gz").write_bytes(gzip.compress(typed.encode()))
    rewrite(f"{name}.gz", "--out", f"{name}.gz")
    assert gzip.decompress(Path(f"{name}.gz").read_bytes()).decode() == expected


CELLS = st.lists(st.sampled_from(["bad", "a b", ",", ";", '"', "\n", "é"]), max_size=5).map("".join)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1), st.sampled_from(",;\t|"))
def test_any_table_that_csv_wrote_is_read_back_by_csv(cells, separator):
    rows = [[str(number), *pair] for number, pair in enumerate(cells)]
    csv.writer(typed := io.StringIO(), delimiter=separator).writerows([["id", "text", "x"], *rows])
    printed = rewrite("--text", "text", text=typed.getvalue().encode()).stdout_bytes.decode()
    _, *back = csv.reader(io.StringIO(printed, newline=""), delimiter=separator)
    assert [row[:4] for row in back] == [[*row, row[1].replace("bad", "good")] for row in rows]


def test_parquet_keeps_its_types():
    table = pa.table(
        {
            "n": pa.array([1, None], pa.int8()),
            "review": ["It is bad", None],
            "price": [decimal.Decimal("1.10"), None],
            "tags": [[{"a": 1}], []],
            "kind": pa.array(["x", "y"]).dictionary_encode(),
        }
    )
    parquet.write_table(table, "a.parquet")
    rewrite("a.parquet", "--out", "b.parquet")
    back = parquet.read_table("b.parquet")
    assert back.select(range(5)).equals(table)
    added = dict(rewrite=["It is good", None], status=["rewritten", None], confidence=[0.9, None])
    assert back.select(range(5, 8)).to_pydict() == added


def test_a_workbook_keeps_its_cells_and_its_other_parts():
    day, book = datetime.datetime(2020, 1, 2), openpyxl.Workbook()
    for row in [["Export"], [], ["day", "review", "n"], [day, "Not =A1 <bad>", "=1+1"], [1, "ok"]]:
        book.active.append(row)
    book.create_sheet("Notes", 0)["A1"] = "Mine"
    book.save("a.xlsx")
    rewrite("a.xlsx", "--out", "b.xlsx")
    sheet = openpyxl.load_workbook("b.xlsx")["Sheet"]
    assert list(sheet.values)[2:] == [
        ("day", "review", "n", "rewrite", "status", "confidence"),
        (day, "Not =A1 <bad>", "=1+1", "=A1 <good>", "rewritten", 0.9),
        (1, "ok", None, "ok", "neutral", 0.5),
    ]
    assert (sheet["C4"].data_type, sheet["D4"].data_type) == ("f", "s")
    old, new = zipfile.ZipFile("a.xlsx"), zipfile.ZipFile("b.xlsx")
    changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml"]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_is_spared_a_binary_table():
    parquet.write_table(pa.table({"text": ["It is bad"]}), "a.parquet")
    ends = os.openpty()
    result = subprocess.run([*COMMAND, "a.parquet"], stdout=ends[1], stderr=subprocess.PIPE)
    for end in ends:
        os.close(end)
    assert b"Add --out FILE" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "id,review\n",
        "id, review\n1, It is bad\n",
        "It is bad\tbad\nSo so\tok\n",
        '1,"Oh, it is bad",2\n2,It is so so,3\n',
        "It is bad;1\nOh, so so;3\n",
        '{"text": "It is bad", "label": "bad"}\n',
        '[\n  {\n    "a": "It is bad"\n  }\n]',
    ],
)
def test_a_table_is_not_taken_for_lines_unless_that_is_asked_for(text):
    result = rewrite(text=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "--text COLUMN" in result.stderr
    assert rewrite("--text", "0", text=text).stdout == text.replace("bad", "good")


@pytest.mark.parametrize(
    "text", ["Oh, bad\nAh, bad\n", "oh , bad\nah , bad\n", "$1,200 is bad\n$1,300 too\n", "a,bad"]
)
def test_prose_is_no_table(text):
    assert rewrite(text=text).stdout == text.replace("bad", "good")


@pytest.mark.parametrize(
    ("name", "content", "out", "message"),
    [
        ("a.csv", b"text,Status\nIt is bad,open\n", "a.csv", "column 'Status' already"),
        ("a.jsonl", b'{"text": "bad", "status": {}}', "a.jsonl", "column 'status' already"),
        ("a.csv", b"n,text\n1,bad\n2,bad\n3,Oh, bad\n", "a.csv", "row 4 has more cells"),
        ("a.csv", b"who,view\nAl,It is bad to me\nJo,It is so so\n", "a.csv", "--text 'view'"),
        ("a.json", b'{"text": ["bad", "ok"]}', "a.json", "an object for each review"),
        ("a.csv", b"text\nbad\n", "b.xlsx", "converts nothing"),
        ("a.csv", b"", "a.csv", "empty"),
        ("a.xlsx", b"text", "a.xlsx", "cannot be read"),
        ("a.txt.gz", b"text", "a.txt.gz", "cannot be read"),
        ("a.txt", b"bad\n" * 20_000 + b"\xe9", "a.txt", "line 20001 is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_and_no_file_changes(name, content, out, message):
    Path(name).write_bytes(content)
    result = rewrite(name, "--out", out)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {name: content}


def test_a_file_that_is_rewritten_in_place_stays_private_and_linked():
    Path("a.txt").write_text("bad")
    Path("a.txt").chmod(0o600)
    Path("link").symlink_to("a.txt")
    rewrite("a.txt", "--out", "link")
    assert (Path("a.txt").read_text(), Path("a.txt").stat().st_mode & 0o777) == ("good", 0o600)
