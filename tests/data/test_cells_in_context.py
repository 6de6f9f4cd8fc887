"""Limits, units, codes and stray words keep their meaning whatever stands beside them."""

import numpy as np
import polars as pl
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.edits.read_like import read_like
from pcadesk.formats.read import from_memory
from tests.data.cells import COLUMN, described, read, table_of
from tests.data.test_missing_codes import answers, coded, measured, planted
from tests.data.test_missing_codes import table_of as table_of_columns

PLAIN = [str(value) for value in range(50, 120, 4)]
AT, ALL = np.array([COLUMN]), np.arange(1, COLUMN + 1)


def as_new_row(text, fitted):
    return described(read_like(table_of([text]), ALL, fitted, ALL))[0]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("<0.5 mg/L", ("below", 0.5)),
        ("<0.5 ppm", ("below", 0.5)),
        ("0.5 mg/L U", ("below", 0.5)),
        ("<0.001 g", ("below", 0.001)),
        (">24196 MPN/100mL", ("above", 24196)),
        ("0.05 mg/L", "word"),
    ],
)
def test_a_limit_with_a_unit_may_lie_far_from_plain_numbers(text, cell):
    assert read([*PLAIN, text])[-1] == as_new_row(text, table_of(PLAIN)) == cell


def test_limits_share_a_unit_but_do_not_outvote_a_value():
    assert read([*PLAIN, *["<0.5 mg/L"] * 3, ">500 mg/L"])[-2:] == [("below", 0.5), ("above", 500)]
    assert read([*PLAIN, "<0.002 mg/L", "<0.002 mg/L", "60 µg/L"])[-2:] == [("below", 2), ("marked", 60)]


@pytest.mark.parametrize(
    ("style", "text", "cell"),
    [
        ("{} ppm", "0.042 %", ("marked", 420)),
        ("{} mg/kg", "0.042%", ("marked", 420)),
        ("{} ppm", "<0.001 %", ("below", 10)),
        ("0.0{}%", "420 ppm", ("marked", 0.00042)),
    ],
)
def test_percentages_and_ratios_are_brought_to_the_commoner_of_the_two(style, text, cell):
    texts = [*map(style.format, PLAIN)]
    assert read([*texts, text])[-1] == as_new_row(text, table_of(texts)) == cell


@pytest.mark.parametrize("codes", [(8, 9), (7, 8, 9), (8, 8), (-1, -2), (-1, -2, -3), (8, 9, 99)])
def test_codes_beside_a_scale_do_not_hide_each_other(codes):
    items = {f"q{n}": planted(answers(n, 5), *codes) for n in range(6)}
    assert coded(table_of_columns(items)) == {name: list(codes) for name in items}


@pytest.mark.parametrize("steps", [(-2, -1, 1, 2), (-3, -2, -1, 1, 2, 3), (-4, -3, -2, -1, 1, 2, 3, 4)])
def test_a_scale_with_no_middle_step_has_no_codes(steps):
    items = {f"q{n}": planted(answers(n, steps[-1]), *steps) for n in range(6)}
    assert coded(table_of_columns(items)) == {}


def test_a_rare_seven_is_an_answer_where_other_items_reach_six():
    items = {f"q{n}": planted(answers(n, 5 + n % 2), 7, 7, 7) for n in range(8)}
    assert coded(table_of_columns(items)) == {}


@pytest.mark.parametrize(
    ("name", "values", "code"),
    [("NPS", answers(0, 11) - 1, 99), ("Temperature", measured(8, 12), -99.9), ("y", measured(8, 9), -99)],
)
def test_a_far_code_that_comes_twice_is_missing(name, values, code):
    assert coded(table_of_columns({name: planted(values, code, code)})) == {name: [code, code]}


@pytest.mark.parametrize("texts", [["broken"], ["broken", "lost"], ["broken"] * 9, ["broken", *PLAIN]])
def test_a_stray_word_in_a_new_row_is_a_gap_in_a_file_of_any_size(texts):
    assert described(read_like(table_of(texts), ALL, table_of(PLAIN), ALL))[0] == "word"


def test_a_new_column_of_categories_is_refused():
    with pytest.raises(PcadeskError, match="“y” holds text, such as “high”"):
        read_like(table_of(["high", "low"] * 3), ALL, table_of(PLAIN), ALL)


@pytest.mark.parametrize(("style", "sign"), [("{} ± 0.2", 1), ("{}ab", 1), ("({})", -1)])
def test_a_column_that_is_marked_throughout_is_not_emptied(style, sign):
    texts = [style.format(number) for number in (313.5, 250.5, 410.5, 120.5)]
    fitted = table_of(texts, marked_numbers="missing")
    assert fitted.numbers(COLUMN).tolist() == [sign * number for number in (313.5, 250.5, 410.5, 120.5)]
    assert as_new_row(texts[0], fitted) == ("marked", sign * 313.5)
    assert as_new_row(texts[0], table_of(PLAIN, marked_numbers="missing")) == "word"


@pytest.mark.parametrize("mean", [1, 2, 3])
def test_the_tails_of_many_small_counts_are_no_codes(mean):
    block = np.random.default_rng(0).poisson(mean, (50, 3000))
    assert coded(from_memory(pl.DataFrame(block))) == {}
