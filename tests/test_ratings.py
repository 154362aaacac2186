"""The ratings here are made up, to test the arithmetic."""

import csv
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from senti.data.sentences import Sentence
from senti.data.spreadsheet import read_rows
from senti.errors import SentiError
from senti.report.ratings import Item, Key, agreement, read_key, read_sheet, report, start_round
from tests.runs import finished


def runs(results, suffix=""):
    texts = {"first": ["=1+1 good", "<b>fine</b>"], "second": ["poor", "50% & $5"]}
    systems = {
        name: ([Sentence(t + suffix, "positive") for t in own], [{}]) for name, own in texts.items()
    }
    return finished(results, systems, "generation")


@pytest.fixture
def folder(tmp_path):
    return start_round(runs(tmp_path), tmp_path / "ratings/sentigan")


def give_back(folder, name, ratings, separator=",", above=()):
    header, *rows = read_rows(folder / "sheets/rater1.csv")
    filled = [
        [*row[:2], rating]
        for row, rating in zip(sorted(rows, key=lambda r: r[1]), ratings, strict=True)
    ]
    with (folder / "returned" / name).open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([*above, map(str.title, header), *filled])


def summary(tmp_path, suffix=""):
    return report(runs(tmp_path, suffix), tmp_path / "ratings/sentigan").data.set_index("system")


def test_sheets_are_blind_and_hold_no_formula(folder):
    sheet = (folder / "sheets/rater1.csv").read_text("utf-8-sig")
    assert "first" not in sheet
    assert ",'=1+1 good," in sheet
    assert {item.system for item in read_key(folder).items.values()} == {"first", "second"}


def test_returned_sheets_give_means_and_intervals(folder, tmp_path):
    give_back(
        folder, "a.csv", [5, 1, 4, 2]
    )  # in the order of their texts: first, second, first, second
    give_back(folder, "b.csv", ["5,0", "", " 2", 2], ";", above=[["My ratings"], []])
    data = summary(tmp_path)
    assert data["mean"].to_dict() == {"first": 4, "second": 1.5}
    assert data.loc["first", "high"] == pytest.approx(
        4 + 12.706, abs=1e-3
    )  # t with one degree of freedom
    assert data["current"].all()


def test_ratings_stay_with_the_texts_that_were_rated(folder, tmp_path):
    give_back(folder, "a.csv", [5, 1, 4, 2])
    data = summary(tmp_path, suffix=" retrained")
    assert (data.loc["first", "mean"], data["current"].any()) == (4.5, False)
    assert start_round(runs(tmp_path), tmp_path / "ratings/sentigan").name == "round2"


@pytest.mark.parametrize(
    ("ratings", "message"),
    [([5, 1, 6, 2], "give 1 to 5"), (["good"] * 4, "give 1 to 5"), ([""] * 4, "no rating")],
)
def test_a_bad_sheet_is_named(folder, tmp_path, ratings, message):
    give_back(folder, "a.csv", ratings)
    with pytest.raises(SentiError, match=f"a.csv.*{message}"):
        summary(tmp_path)


def test_numbers_and_accents_are_read_however_a_spreadsheet_spells_them(tmp_path):
    item = Item(corpus="c", system="s", label="positive", text="caf\u00e9")
    key = Key(criteria=["a", "b", "c"], highest=10, items={"r1": item})
    (tmp_path / "a.csv").write_text("id;text;a;b;c\nr1;cafe\u0301;1E+01; 4,0 ;'7\n", "utf-8")
    assert read_sheet(tmp_path / "a.csv", key) == {("r1", "a"): 10, ("r1", "b"): 4, ("r1", "c"): 7}


def test_a_sheet_whose_texts_moved_is_refused(folder, tmp_path):
    give_back(folder, "a.csv", [5, 1, 4, 2])
    sheet = folder / "returned/a.csv"
    sheet.write_text(sheet.read_text().replace("poor", "other"))
    with pytest.raises(SentiError, match="not the one that was sent"):
        summary(tmp_path)


def test_krippendorffs_alpha():
    # Observed disagreement is 1/2. Expected, over the 12 ordered pairs of 1, 2, 4, 4, it is 54/12.
    assert agreement(pd.DataFrame([[1, 2], [4, 4], [3, None]])) == pytest.approx(1 - 0.5 / 4.5)


def test_a_key_of_the_first_release_takes_returned_sheets(tmp_path):
    folder = tmp_path / "ratings/sentigan/round1"
    (folder / "returned").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "fixtures/rating-key-format-1.json", folder / "key.json")
    items = json.loads((folder / "key.json").read_bytes())["items"]
    rows = [
        [name, item["text"], 5 if item["system"] == "real" else 2] for name, item in items.items()
    ]
    with (folder / "returned/a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "text", "intelligibility"], *rows])
    assert summary(tmp_path)["mean"].to_dict() == {"real": 5, "rnnlm": 2}
