"""Dates that are written as text."""

import numpy as np
import pytest

from pcadesk.data.dates import read_dates


@pytest.mark.parametrize(
    "cells",
    [
        ["15.03.69", "31.12.99", "01.01.00", "15.03.68"],
        ["15-Mar-69", "31-Dec-99", "1-Jan-00", "15-Mar-68"],
        ["3/15/69 00:00", "12/31/99", "1/1/2000", "3/15/68"],
    ],
)
def test_a_year_of_two_digits_runs_from_1969_to_2068(cells):
    expected = np.array(["1969-03-15", "1999-12-31", "2000-01-01", "2068-03-15"], "datetime64[D]")
    assert read_dates(cells).days.tolist() == expected.astype(float).tolist()
