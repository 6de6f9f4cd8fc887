import numpy as np
import pandas as pd
import pytest

import pcadesk
from pcadesk.plots.parts.axes import variable_axis


@pytest.mark.parametrize(
    ("form", "label"),
    [
        ("{} nm", "Wavelength (nm)"),
        ("{}cm-1", "Wavenumber (cm⁻¹)"),
        ("mz_{}", "m/z"),
        ("{} keV", "Energy (keV)"),
        ("{}", "Wavelength or wavenumber"),
    ],
)
def test_a_spectral_axis_is_named_by_its_unit(form, label):
    names = [form.format(400.5 + 2 * at) for at in range(30)]
    frame = pd.DataFrame(np.random.default_rng(0).random((9, 30)), columns=names)
    assert variable_axis(pcadesk.fit(frame))[1].label == label
