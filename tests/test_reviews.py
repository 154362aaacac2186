import csv
import gzip
import io
import json
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from senti.cli import main
from senti.data.reviews import read_reviews
from senti.data.settings import Reading
from senti.data.spreadsheet import delimited_rows
from senti.errors import SentiError
from senti.workflow.own import MARKER, check_folder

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


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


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
    "literals.txt": "\n".join(map(repr, OBJECTS)),
    "fasttext.txt": "".join(f"__label__{label} {text}\n" for text, label in ROWS),
    "entities.csv": delimited([HEADER, *ROWS]).replace("è", "&egrave;").replace("é", "&amp;#233;"),
    "table.parquet": pd.DataFrame(OBJECTS).to_parquet(),
    "plain.csv.gz": gzip.compress(delimited([HEADER, *ROWS]).encode()),
    "lines.jsonl.gz": gzip.compress("\n".join(map(json.dumps, OBJECTS)).encode()),
    "one.zip": zipped({"a/b.csv": delimited(ROWS), "__MACOSX/a/b.csv": "", "about.txt": "Hi"}),
    "two.zip": zipped({f"{n}.csv": delimited([HEADER, *ROWS[n : n + 15]]) for n in (0, 15)}),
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
    assert delimited_rows(delimited(rows, separator)) == (rows, separator)


@given(st.permutations(range(30)), st.sampled_from(",;\t"))
def test_two_stray_quotation_marks_swallow_no_rows_wherever_they_are(order, separator):
    rows = [[str(n), f"It is review {n}", "ab"[n % 2]] for n in range(30)]
    rows[order[0]][1], rows[order[1]][1] = '"Great they said', 'A screen of 15"'
    assert delimited_rows("\n".join(map(separator.join, rows)))[0] == rows


def test_stray_quotation_marks_swallow_no_rows():
    rows = [['"so good', "1"], ["plain", "0"], ['only 5"', "0"], ['"nice" lid', "1"]]
    assert delimited_rows("".join("\t".join(row) + "\n" for row in rows))[0] == rows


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
    "values",
    [
        range(1, 11),
        range(5),
        range(3),
        (1, 2),
        (1, 2, 3),
        (-1, 0, 1),
        (1, 2, 3, 4),
        (1, 5, 5, 5, 5, 7),
    ],
)
def test_another_scale_needs_the_option(read, values):
    with pytest.raises(SentiError, match="--scale"):
        read(rated([*values] * 4))


def test_a_rating_that_names_its_scale_is_read_on_it(read):
    labels = [r.label for r in read(rated(["5", "4", "2", "0.5", "3/10", "4/4"])).labelled]
    assert labels == ["positive"] * 2 + ["negative"] * 3 + ["positive"]


def test_one_star_is_never_taken_for_praise(read):
    with pytest.raises(SentiError, match="--scale"):
        read([["review", "stars"], *rated([0, 1] * 5)[1:]])


def test_the_scale_option(read):
    labels = [review.label for review in read(rated(range(1, 11)), scale="1-10").labelled]
    assert labels == ["negative"] * 3 + ["positive"] * 3
    assert [r.label for r in read(rated([0, 1.0, 2]), scale="classes").labelled] == ["0", "1", "2"]
    assert [r.label for r in read(rated(["1.1", "1.10"]), scale="classes").labelled] == [
        "1.1",
        "1.10",
    ]


def test_ambiguous_columns_are_named_with_the_option(read):
    rows = [["first", "last word", "stars", "rating"], *([t, t[::-1], 5, 1] for t, _ in ROWS)]
    with pytest.raises(SentiError, match=r"--text first +'NA'.*\n  --text 'last word' +'AN'"):
        read(rows)
    with pytest.raises(SentiError, match=r"--label stars +'5'\n  --label rating +'1'"):
        read(rows, text_column="First")
    chosen = read(rows, text_column="FIRST", label_column="3")
    assert pairs(chosen) == [[text, "positive"] for text, _ in ROWS]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (dict(rating=[1, 5], predicted=["positive", "negative"]), "rating"),
        (dict(label=["billing", "post"], tone=["positive", "negative"]), "tone"),
        (dict(travel_class=["first", "economy"], seat_rating=[1, 5]), "seat_rating"),
        (dict(helpful_votes=[1, 5], liked=[0, 1]), "liked"),
        (dict(travel_class=["first", "economy"], id=[1, 2]), None),
        ({"class": ["first", "economy"], "satisfaction": ["yes", "no"]}, None),
        (dict(verified=[0, 1]), None),
    ],
)
def test_a_label_column_needs_evidence(columns, expected):
    values = {name: both * 15 for name, both in columns.items()}
    frame = pd.DataFrame({"review": [text for text, _ in ROWS], **values})
    if expected:
        assert read_reviews(frame, Reading()).label_column == expected
    else:
        with pytest.raises(SentiError, match="Add one of:\n  --label"):
            read_reviews(frame, Reading())


def test_a_dataframe_with_missing_values_or_without_names():
    frame = pd.DataFrame([*ROWS, [None, "positive"], ["It is so so", pd.NA]])
    for named in (frame, frame.set_axis(HEADER, axis=1).convert_dtypes()):
        reviews = read_reviews(named, Reading())
        assert (pairs(reviews), reviews.dropped) == (ROWS, dict(no_text=1, no_label=1))


def test_text_without_spaces_is_found_by_its_content(read):
    rows = [[f"这家店很好吃{'啊' * n}", n % 2] for n in range(30)]
    assert read(rows).text_column == "1"


def test_html_is_decoded_and_other_signs_stay(read):
    text = '<p>Q&A &not x<y: &#34;<a href="/a?b=1">it</a>&#34;<br />It&#39;s <b>ok</b></p>'
    assert pairs(read([HEADER, [text, 1]])) == [['Q&A &not x<y: "it"\nIt\'s ok', "positive"]]


CASES = Path(__file__).parent / "cases"
EVEN = dict(negative=12, positive=12)
RECOMMENDED = {"not recommended": 12, "recommended": 12}


@pytest.mark.parametrize(
    ("name", "column", "labels", "dropped"),
    [
        ("stretched-word.csv", "label", dict(negative=13, positive=14), {}),
        ("tab-in-quoted-review.tsv", "rating", dict(negative=14, positive=12), {}),
        ("split-folders", "label", dict(neg=8, pos=8), {}),
        ("parallel-files", "label", EVEN, {}),
        ("fasttext-stars.txt", "1", EVEN, dict(middle_rating=6)),
        ("mostly-empty-twin-label.csv", "shop_sentiment", EVEN, {}),
        ("recommended-beside-counts.csv", "recommendation", RECOMMENDED, {}),
        ("recommended-no-header.csv", "3", RECOMMENDED, {}),
        ("polarity-words-beside-topic.csv", "kind", EVEN, {}),
        ("suffix-pos-neg", "label", dict(neg=12, pos=12), {}),
        ("suffix-0-1", "label", EVEN, {}),
        ("at-separated.txt", "2", EVEN, {}),
        ("liked-and-disliked.csv", "Negative_Review and Positive_Review", EVEN, {}),
        ("stars-with-unrated-zero.csv", "stars", dict(negative=30, positive=3), {"stray_label": 4}),
        ("out-of-ten.csv", "rating", dict(negative=12), dict(middle_rating=12)),
        ("travel-class.csv", "satisfaction", EVEN, {}),
        ("votes-named-score.csv", "tone", EVEN, {}),
        ("stray-quote.csv", "label", dict(negative=29, positive=31), {}),
    ],
)
def test_files_as_people_have_them(name, column, labels, dropped):
    facts = json.loads(CliRunner().invoke(main, ["inspect", str(CASES / name), "--json"]).stdout)
    assert (facts["label_column"], facts["labels"], facts["dropped"]) == (column, labels, dropped)
    assert facts["rows"] == Counter(labels).total() + Counter(dropped).total()
    assert facts["examples"].keys() == labels.keys()


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("zero-two-four.csv", "--scale 0-4"),
        ("one-to-seven.csv", "--scale 1-7"),
        ("staff-comments.csv", "--text feedback    'A lovely blender"),
        ("liked-and-disliked.csv --text Positive_Review --scale 1-10", "Leave out --text"),
    ],
)
def test_an_ambiguous_file_gets_the_option_to_add(command, advice):
    name, *options = command.split()
    result = CliRunner().invoke(main, ["inspect", str(CASES / name), *options])
    assert (result.exit_code, advice in result.stderr) == (1, True)


def test_inspect_shows_a_row_of_each_label():
    shown = CliRunner().invoke(main, ["inspect", str(CASES / "fasttext-stars.txt")]).stdout
    assert "12   negative, such as '1': 'The kettle was flimsy and broke quickly.'" in shown


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("x/books/pos/1.txt x/books/neg/1.txt x/dvd/neg/1.txt", "neg neg pos"),
        ("train/pos/1.txt train/neg/1.txt train/unsup/1.txt train/urls_pos.txt", "neg pos"),
        ("data/train_joy.txt data/test_joy.txt data/anger.txt", "anger joy joy"),
        ("books/positive.txt dvd/negative.txt", "negative positive"),
        ("train.txt test.txt", None),
        ("part1.txt part2.txt", None),
        ("a/x/1.txt b/y/1.txt", None),
    ],
)
def test_only_a_name_that_can_be_a_label_is_one(read, names, expected):
    content = zipped(dict.fromkeys(names.split(), "It is a kettle"))
    if expected:
        assert sorted(r.label for r in read(content, "a.zip").labelled) == expected.split()
    else:
        with pytest.raises(SentiError, match="label"):
            read(content, "a.zip")


def test_text_files_with_labels_of_their_own_are_joined(read):
    content = zipped({"films.txt": delimited(ROWS, "\t"), "tea.txt": delimited(ROWS[::-1], "\t")})
    assert pairs(read(content, "a.zip")) == ROWS + ROWS[::-1]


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
        ("text", "a.parquet", "not a Parquet"),
        ("text", "a.zip", "cannot be read"),
        (SAVED["plain.csv.gz"][:-9], "a.csv.gz", "cannot be read"),
        (zipped({"a.csv": "a,b\n1,2", "b.csv": "c,d\n1,2"}), "a.zip", "a.csv, b.csv"),
    ],
)
def test_unreadable_files_say_why(read, content, name, message):
    with pytest.raises(SentiError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    ("old", "new"), [('<sz val="11"', '<sz val="big"'), ("kettle", "_xD83D_"), ("</row>", "")]
)
def test_a_damaged_workbook_gets_one_line(read, old, new):
    pd.DataFrame(ROWS, columns=HEADER).to_excel(content := io.BytesIO(), index=False)
    with zipfile.ZipFile(content) as book:
        parts = {name: book.read(name).decode().replace(old, new) for name in book.namelist()}
    with pytest.raises(SentiError, match=r"a.xlsx: it is damaged[^\n]*\Z"):
        read(zipped(parts), "a.xlsx")


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip", "a.parquet"])
def test_the_limit_is_on_the_unpacked_size(read, monkeypatch, name):
    monkeypatch.setattr("senti.data.spreadsheet.MAX_BYTES", 20_000)
    table = pd.DataFrame(ROWS * 100, columns=HEADER)
    packed = {
        "a.csv.gz": gzip.compress(table.to_csv().encode()),
        "a.zip": zipped({"a.csv": table.to_csv()}),
        "a.parquet": table.to_parquet(),
    }[name]
    assert len(packed) < 20_000
    with pytest.raises(SentiError, match="over the limit"):
        read(packed, name)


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
