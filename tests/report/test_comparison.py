"""The numbers that compare analyses, on data whose truth is known."""

import numpy as np
import pytest

import pcadesk
from pcadesk.recipe import Recipe, Step
from pcadesk.results.comparison import steps_in_words, summarise


@pytest.mark.parametrize(("unit", "scale"), [(1, "center"), (1000, "center"), (1000, "standardize")])
def test_the_cross_validated_error_is_the_share_of_noise_whatever_the_scaling(unit, scale):
    random = np.random.default_rng(0)
    values = random.normal(size=(1000, 1)) * np.sqrt(3) + random.normal(size=(1000, 50))
    values[7] += 5 * random.normal(size=50)
    summary = summarise(pcadesk.fit(unit * values, scale=scale, components=1))
    assert (summary.rows, summary.variables, summary.outliers) == (1000, 50, 1)
    assert summary.error_percent == pytest.approx(25, abs=3)


def test_the_steps_name_only_the_settings_that_differ():
    recipes = [Recipe(missing="mean"), Recipe(missing="mean", treatments=(Step("snv"),), rotate="varimax")]
    assert steps_in_words(recipes) == [
        "Standardise",
        "SNV; Standardise; Rotation: Varimax",
    ]
