"""Text as numbers."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.data.parsing.numbers import parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,5", 1.5),
        (" 2.5 ", 2.5),
        ("−3", -3),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u202f234", 1234),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("12.5%", 0.125),
        ("8,2 %", 0.082),
        ("$1,419.62", 1419.62),
        ("-$5", -5),
        ("($5)", -5),
        ("12,50 €", 12.5),
        ("CHF 7.5", 7.5),
        ("1.5D+03", 1500),
        ("1,2E-3", 0.0012),
        ("1.2×10⁻³", 0.0012),
        ("１２．５", 12.5),
        ("-Inf", -math.inf),
    ],
)
@pytest.mark.parametrize("decimal", ".,")
def test_a_number_is_read_exactly_however_it_is_dressed(text, value, decimal):
    assert parse_number(text, decimal) == value


@pytest.mark.parametrize(
    "text",
    ["", "-", "nan", "S01", "3a", "1_000", "1,2,3", "02.03.2023", "10:30", "5-7", "12²", "(5)", "1 2", "1D3"],
)
def test_other_text_is_no_number(text):
    assert parse_number(text) is None


def test_the_decimal_mark_settles_what_reads_both_ways():
    assert [parse_number(text, mark) for text in ("1,234", "1.234") for mark in ".,"] == [
        1234,
        1.234,
        1.234,
        1234,
    ]


@given(st.floats(allow_nan=False), st.sampled_from(".,"))
def test_every_float_comes_back_from_its_text(value, decimal):
    assert parse_number(repr(value).replace(".", decimal), decimal) == value
