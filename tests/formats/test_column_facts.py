"""Rows under the names that describe the columns are no samples, and odd first samples stay."""

import numpy as np
import pytest

from tests.formats.reading import numbers, read

VALUES = np.random.default_rng(4).integers(20, 90, (12, 4))
PLACES = [f"{letter * 3}shire" for letter in "abcdefghijkl"]
DATES = [f"2020-03-{day}" for day in range(10, 22)]


def table(first, labels=PLACES, corner="Province", last=()):
    rows = [",".join([str(label), *map(str, row)]) for label, row in zip(labels, VALUES, strict=True)]
    return read("\n".join([f"{corner},wheat,oats,rye,maize", *first, *rows, *last]))


@pytest.mark.parametrize(
    "first",
    [
        ["(1),(2),(3),(4),(5)"],
        ["A,1,2,3,4"],
        ["A,1.0,2.0,3.0,4.0"],
        [",2020,2020,2020,2020"],
        ["Points possible,100,100,90,95"],
        ["Multiplier:,1,1,10,1", "Method code,ICP,ICP,ICP,ICP", "Sample"],
    ],
)
def test_facts_about_the_columns_are_left_out(first):
    assert np.array_equal(numbers(table(first)), VALUES)


def test_words_above_dates_are_settings():
    assert np.array_equal(numbers(table(["factors,0,1,1,0", "transform,5,5,2,1"], DATES, "date")), VALUES)


@pytest.mark.parametrize(
    "first", ["Blank,0,0,0,0", "Kent,1,2,3,4", "Kent", ",31,45,52,60", "Success,21,80,3,44"]
)
def test_an_odd_first_sample_stays(first):
    assert table([first]).n_rows == 13


@pytest.mark.parametrize(("corner", "count"), [("Province", 12), ("Origin", 13)])
def test_a_country_under_its_provinces_is_no_sample(corner, count):
    assert table([], corner=corner, last=["Indonesia,50,51,55,49"]).n_rows == count


def test_the_same_months_under_a_new_title_are_another_table():
    last = ["", "Number of firms", ",wheat,oats,rye,maize", "199901,3,4,5,6", "199902,3,4,5,7"]
    assert table([], range(199901, 199913), "", last).n_rows == 12
