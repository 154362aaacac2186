import csv
import io
import json
import unicodedata

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from senti.cli import main
from senti.data.reviews import read_reviews
from senti.data.settings import Reading
from senti.data.spreadsheet import delimited_rows
from senti.errors import SentiError
from senti.own.building import MARKER, check_folder

TEXTS = [
    "Great kettle, boils fast",
    'The 5" lid; it broke',
    "NA",
    "null",
    "Très bon thé ici",
    "It leaks a lot",
]
ROWS = [
    [f"{text} ({n})" if " " in text else text, label]
    for n in range(5)
    for text, label in zip(TEXTS, ["positive", "negative"] * 3, strict=True)
]
HEADER = ["text", "label"]


def delimited(rows, separator=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="reviews.csv", **options):
        content = delimited(content) if isinstance(content, list) else content
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_reviews(tmp_path / name, Reading(**options))

    return write_and_read


def pairs(reviews):
    return [[review.text, review.label] for review in reviews.labelled]


OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "plain.csv": delimited([HEADER, *ROWS]),
    "excel.csv": "\ufeffsep=;\r\n" + delimited([HEADER, *ROWS], ";", "\r\n"),
    "mac.txt": delimited([HEADER, *ROWS], "|", "\r"),
    "bare.tsv": "".join("\t".join(row) + "\n" for row in ROWS),
    "label-first.csv": delimited([row[::-1] for row in ROWS]),
    "title.csv": delimited(
        [["Reviews", " March"], [], [" Review Text ", "SENTIMENT"], ["", ""], *ROWS]
    ),
    "title-only.csv": delimited([["Our reviews", ""], *ROWS]),
    "foreign.csv": delimited([["Avis des clients"], ["avis", "humeur"], *ROWS]),
    "shouted.csv": delimited(
        [HEADER, *([t, f" {x.upper()} " if n % 3 else x] for n, (t, x) in enumerate(ROWS))]
    ),
    "decomposed.csv": unicodedata.normalize("NFD", delimited([HEADER, *ROWS])),
    "typed.csv": delimited([HEADER, *ROWS]).replace("positive", "Positive.", 1),
    "digits.csv": delimited(
        [["id", "avis", "y"], *([n, t, int(x == "positive")] for n, (t, x) in enumerate(ROWS))]
    ),
    "list.json": json.dumps(OBJECTS, indent=1),
    "wrapped.json": json.dumps({"version": 1, "reviews": OBJECTS}),
    "columns.json": json.dumps(
        {key: {n: row[key] for n, row in enumerate(OBJECTS)} for key in HEADER}
    ),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\r\n".join(map(json.dumps, OBJECTS)),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_reviews(read, name):
    reviews = read(SAVED[name], name)
    assert (pairs(reviews), reviews.rows) == (ROWS, 30)


def test_a_workbook(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ["Export"],
        [],
        ["Stars", "Comment"],
        *([5 if x == "positive" else 1.0, t] for t, x in ROWS),
    ]:
        book.active.append(row)
    book.create_sheet("notes").append(["nothing here"])
    book.save(content)
    assert pairs(read(content.getvalue(), "reviews.xlsx")) == ROWS


def test_a_file_or_folder_for_each_label(tmp_path):
    (tmp_path / "Bad.txt").write_text("It broke\n\nIt leaks\n")
    (tmp_path / "README.txt").write_text("About these\n")
    (tmp_path / "good").mkdir()
    (tmp_path / "good/1.txt").write_text("Fine.\nFast.")
    expected = [["It broke", "bad"], ["It leaks", "bad"], ["Fine.\nFast.", "good"]]
    assert pairs(read_reviews(tmp_path, Reading())) == expected


@given(
    st.lists(st.text('ab ,;"\n', min_size=1).map(lambda t: f"x{t}"), min_size=2),
    st.sampled_from(",;\t"),
)
def test_quoted_cells_come_back_whole(texts, separator):
    rows = [HEADER, *([text, "1"] for text in texts)]
    assert delimited_rows(delimited(rows, separator)) == rows


def test_stray_quotation_marks_swallow_no_rows():
    rows = [['"so good', "1"], ["plain", "0"], ['only 5"', "0"], ['"nice" lid', "1"]]
    assert delimited_rows("".join("\t".join(row) + "\n" for row in rows)) == rows


def rated(values):
    return [
        ["review", "rating"],
        *([f"this is review {n}", value] for n, value in enumerate(values)),
    ]


def test_stars_and_every_dropped_row_is_counted(read):
    values = [
        "5.0e+00",
        "4,0",
        "4.5 stars",
        "★★★★☆",
        "2/5",
        "1",
        "3",
        "2.5",
        "",
        "lots",
        "55",
        *["5"] * 9,
    ]
    reviews = read([*rated(values), ["", "5"], ["review", "rating"], ["a", "b", "1"]])
    assert [review.label for review in reviews.labelled[:6]] == ["positive"] * 4 + ["negative"] * 2
    expected = dict(
        middle_rating=2, no_label=1, stray_label=2, no_text=1, repeated_header=1, too_many_cells=1
    )
    assert (reviews.dropped, reviews.rows) == (expected, 23)


@pytest.mark.parametrize(
    "values", [range(1, 11), range(5), range(3), (1, 2), (1, 2, 3), (-1, 0, 1)]
)
def test_another_scale_needs_the_option(read, values):
    with pytest.raises(SentiError, match="--scale"):
        read(rated([*values] * 4))


def test_the_scale_option(read):
    labels = [review.label for review in read(rated(range(1, 11)), scale="1-10").labelled]
    assert labels == ["negative"] * 3 + ["positive"] * 3
    assert [r.label for r in read(rated([0, 1.0, 2]), scale="classes").labelled] == ["0", "1", "2"]


def test_ambiguous_columns_are_named_with_the_option(read):
    rows = [["pros", "cons", "stars", "sentiment"], *([t, t[::-1], 5, x] for t, x in ROWS)]
    with pytest.raises(SentiError, match=r"'pros', 'cons'.*--text"):
        read(rows)
    with pytest.raises(SentiError, match=r"'stars', 'sentiment'.*--label"):
        read(rows, text_column="Pros")
    assert pairs(read(rows, text_column="PROS", label_column="4")) == ROWS


def test_other_bytes_name_their_line_and_the_option(read):
    content = SAVED["plain.csv"].encode("cp1252")
    with pytest.raises(SentiError, match=r"line 6.*--encoding"):
        read(content)
    assert pairs(read(content, encoding="cp1252")) == ROWS


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "a.csv", "empty"),
        ("text,label\n", "a.csv", "no rows"),
        ("one\ntwo\n", "a.txt", "one column"),
        ('{"a": ', "a.json", "not valid JSON"),
        ("text", "a.xlsx", "not an xlsx"),
        ("[]", "a.json", "empty"),
    ],
)
def test_unreadable_files_say_why(read, content, name, message):
    with pytest.raises(SentiError, match=message):
        read(content, name)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2 * 10**9)
    with pytest.raises(SentiError, match="limit of 1 GB"):
        read_reviews(tmp_path / "huge.csv", Reading())


def senti(tmp_path, rows, command, *options):
    (tmp_path / "in.csv").write_text(delimited(rows))
    return CliRunner().invoke(main, [command, str(tmp_path / "in.csv"), *map(str, options)])


def test_inspect_counts_rows_before_repeats_are_dropped(tmp_path):
    facts = json.loads(
        senti(tmp_path, [HEADER, *ROWS, ["", "positive"]], "inspect", "--json").stdout
    )
    assert (facts["rows"], facts["dropped"]) == (31, {"no_text": 1})
    assert facts["labels"] == {"negative": 15, "positive": 15}


@pytest.mark.parametrize(
    ("rows", "message"), [(ROWS, "at least 50"), (ROWS[::2], "only the label positive")]
)
def test_train_refuses_too_little_and_writes_nothing(tmp_path, rows, message):
    result = senti(tmp_path, [HEADER, *rows], "train", "--out", tmp_path / "run")
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "run").exists()


def test_train_leaves_an_unrelated_folder_alone(tmp_path):
    assert "not from `senti train`" in senti(tmp_path, ROWS, "train", "--out", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_file_inside_a_linked_work_folder_is_refused(tmp_path):
    out, scratch = tmp_path / "run", tmp_path / "scratch"
    out.mkdir()
    scratch.mkdir()
    (out / MARKER).touch()
    (out / "work").symlink_to(scratch)
    with pytest.raises(SentiError, match="must not lie inside each other"):
        check_folder(out, scratch / "reviews.jsonl")
