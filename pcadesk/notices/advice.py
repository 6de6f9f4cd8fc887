"""The words of the advice on scaling and pre-treatment."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.words import agreeing, counted, listed, percent, quoted
from pcadesk.notices.wording import Wording


def _skewed(names: Sequence[str], count: int, sampled: bool, **_: Any) -> str:
    which = f"Many variables, such as {quoted(names[:3])}," if sampled else quoted(names, count, most=3)
    advice = "so a few rows may set the components. A logarithm would help."
    return f"{which} {agreeing(count)} strongly skewed, {advice}"


def _controls(qcs: int, blanks: int, drift: bool, **_: Any) -> str:
    if not qcs:
        return f"The table has {counted(blanks, 'blank')}. Blanks can show which peaks are contaminants."
    found = listed([counted(qcs, "QC sample"), *[counted(blanks, "blank")] * bool(blanks)])
    if drift:
        return f"The table has {found}. They can correct drift and batches, and find unreliable peaks."
    return f"The table has {found}. They can show which peaks are unreliable."


WORDINGS: dict[str, Wording] = {
    "spectra_untreated": Wording(
        lambda: "Scatter and baseline often dominate raw spectra. SNV or a derivative removes them.",
        "Pre-treatments…",
        "treatments",
    ),
    "variables_in_rows": Wording(
        lambda rows, columns: (
            f"The table was read as {rows} samples of {columns} variables. "
            f"Many books put each variable in a row, and then it holds {columns} samples of {rows} variables."
        ),
        "Variables are in rows",
        "transpose",
    ),
    "constant_sum": Wording(
        lambda total, **_: (
            f"Every row sums to about {float(f'{total:.3g}'):,g}, which forces the variables to correlate. "
            "The centred log-ratio suits parts of a whole."
        ),
        "Use it",
        "use_start",
        leads=True,
    ),
    "offer_controls": Wording(_controls, "Use them", "use_start", leads=True),
    "offer_composition": Wording(
        lambda **_: (
            "The variables include oxides. If they all are parts of a whole, the centred log-ratio suits "
            "them better."
        ),
        "Use it",
        "use_start",
        leads=True,
    ),
    "offer_species": Wording(
        lambda **_: (
            "Many cells are zero, as in counts of species. If that is what they are, the Hellinger "
            "transformation suits them better."
        ),
        "Use it",
        "use_start",
        leads=True,
    ),
    "skewed": Wording(_skewed, "Take logarithms", "add_treatment"),
    "dominant_variable": Wording(
        lambda name, share, **_: (
            f"“{name}” holds {percent(share)} of the variance, so the first component is "
            "little else. Standardising gives every variable the same weight."
        ),
        "Standardise",
        "set_recipe",
    ),
}
