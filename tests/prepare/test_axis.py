"""Derivatives, smoothing and detrending on the real axis, and axes that are not quite in order."""

import numpy as np
import pytest
from scipy import signal

import pcadesk
from pcadesk.data.guessing.axis import axis_positions

AXES = {
    "even": np.arange(1000, 1400, 2.0),
    "falling": np.arange(1400, 1000, -2.0),
    "band removed": np.r_[1000:1200:2.0, 1300:1500:2.0],
    "step changes": np.r_[1000:1300:2.0, 1300:1500:5.0],
    "falling, with a band removed": np.r_[1500:1300:-2.0, 1200:1000:-2.0],
    "one repeat": np.r_[1000:1302:2.0, 1300:1400:2.0],
    "detectors overlap": np.r_[1000:1210:2.0, 1201:1400:2.0],
    "short stretch": np.r_[1000:1200:2.0, 1300:1310:2.0],
    "wavenumbers as wavelengths": 1e7 / np.arange(10000, 7000, -15.0),
}
PHASES = np.linspace(0, 3, 6)[:, None]


def treated(names, values, *steps):
    table = pcadesk.Table.of_stores(
        [values], [f"{name:.10g}" if name != str(name) else name for name in names]
    )
    return pcadesk.fit(table, scale="center", treat=steps).treated()


def waves(axis, derivative=0):
    return np.sin(axis / 90 + PHASES + derivative * np.pi / 2) / 90**derivative


@pytest.mark.parametrize("derivative", [0, 1, 2])
@pytest.mark.parametrize("name", AXES)
def test_derivatives_are_the_analytic_ones_per_typical_step(name, derivative):
    axis = AXES[name]
    wanted = waves(axis, derivative) * np.median(np.abs(np.diff(axis))) ** derivative
    found = treated(axis, waves(axis), f"savgol:window=9,order=4,derivative={derivative}")
    np.testing.assert_allclose(found, wanted, atol=2e-3 * np.abs(wanted).max())


@pytest.mark.parametrize("name", AXES)
def test_detrending_removes_a_parabola_in_the_wavelength(name):
    axis = AXES[name]
    values = waves(axis) + PHASES * (axis / 300) ** 2
    wanted = [row - np.polynomial.Polynomial.fit(axis, row, 2)(axis) for row in waves(axis)]
    np.testing.assert_allclose(treated(axis, values, "detrend"), wanted, atol=1e-6)


@pytest.mark.parametrize("pattern", ["{}", "V{}", "channel_{}_raw"])
def test_no_window_spans_a_band_that_was_cut_out(pattern):
    values, names = np.random.default_rng(0).normal(size=(5, 60)), [pattern.format(n) for n in range(1, 61)]
    cut = f"range:from={names[25]},to={names[34]},remove=yes"
    wanted = [signal.savgol_filter(side, 11, 2, 1) for side in (values[:, :25], values[:, 35:])]
    np.testing.assert_allclose(
        treated(names, values, cut, "savgol:derivative=1"), np.hstack(wanted), atol=1e-12
    )


@pytest.mark.parametrize("step", [1.76, 0.4])
def test_rounded_names_do_not_roughen_a_derivative(step):
    axis = 868.2 + step * np.arange(300)
    found = treated(np.rint(axis), waves(axis), "savgol:window=5,order=4,derivative=1")
    np.testing.assert_allclose(found, waves(axis, 1) * step, atol=1e-3 * step / 90)


def test_without_the_axis_the_columns_are_even_and_rising():
    axis = AXES["falling, with a band removed"]
    values = waves(axis)
    found = treated(axis, values, "savgol:derivative=1,axis=no", "detrend:order=1,axis=no")
    np.testing.assert_allclose(found, signal.detrend(signal.savgol_filter(values, 11, 2, 1)), atol=1e-12)


def test_a_lone_column_has_no_derivative():
    axis = np.r_[1000:1100:2.0, 1500]
    with pytest.raises(pcadesk.PcadeskError, match="from “1500” to “1500” is too short"):
        treated(axis, waves(axis), "savgol:derivative=1")


HEADERS = {
    "one repeat": np.r_[1000:1602:2, 1600:1776:2],
    "falling, with a repeat": np.r_[4000:3000:-4, 3004:2800:-4],
    "detectors overlap": np.r_[400:1010:2, 991:1200:2],
    "rounded": np.rint(400 + 0.4 * np.arange(300)),
}


@pytest.mark.parametrize("corner", ["Sample,Fat,", "Sample,", ",", ""])
@pytest.mark.parametrize("name", HEADERS)
def test_an_axis_that_is_not_quite_in_order_is_a_header_and_stays_in_the_fit(name, corner, tmp_path):
    axis = HEADERS[name]
    leads = [["", f"s{n},", f"s{n},{n % 4 + 0.5},"][corner.count(",")] for n in range(6)]
    lines = [lead + ",".join(map(str, row)) for lead, row in zip(leads, waves(axis).round(4), strict=True)]
    (tmp_path / "a.csv").write_text("\n".join([corner + ",".join(f"{at:g}" for at in axis), *lines]))
    result = pcadesk.fit(pcadesk.read_table(tmp_path / "a.csv"))
    assert result.count == 6
    assert axis_positions(result.variable_names).tolist() == axis.tolist()


@pytest.mark.parametrize("mark", [",", " ", "\u00a0"])
def test_wavelengths_may_have_thousands_marks(mark):
    names = [f"{at:,}".replace(",", mark) for at in range(980, 1020, 2)]
    assert axis_positions(names).tolist() == list(range(980, 1020, 2))


def test_a_first_sample_that_only_rises_is_no_header(tmp_path):
    cumulative = np.cumsum(np.random.default_rng(0).poisson(1, (6, 80)), axis=1)
    np.savetxt(tmp_path / "a.txt", cumulative, "%d")
    assert pcadesk.read_table(tmp_path / "a.txt").n_rows == 6


@pytest.mark.parametrize(
    "numbers",
    [np.repeat(np.arange(1, 15), 2), np.repeat(np.arange(2001, 2015), 2), np.tile(np.arange(400, 500, 5), 3)],
)
def test_repeated_items_years_and_blocks_are_no_axis(numbers):
    assert axis_positions([str(number) for number in numbers]) is None
