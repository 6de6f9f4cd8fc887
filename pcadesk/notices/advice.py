"""The words of the advice on scaling and pre-treatment."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import listed, percent, quoted
from pcadesk.notices.wording import Wording


def _skewed(names: Sequence[str], count: int, sampled: bool, **_: Any) -> str:
    if sampled:
        return tr(
            "Many variables, such as {names}, are strongly skewed, so a few rows may set the components. A "
            "logarithm would help.",
            names=quoted(names[:3]),
        )
    return tr_count(
        "{names} is strongly skewed, so a few rows may set the components. A logarithm would help.",
        "{names} are strongly skewed, so a few rows may set the components. A logarithm would help.",
        count,
        names=quoted(names, count, most=3),
    )


def _controls(qcs: int, blanks: int, drift: bool, **_: Any) -> str:
    if not qcs:
        return tr_count(
            "The table has {count:,} blank. Blanks can show which peaks are contaminants.",
            "The table has {count:,} blanks. Blanks can show which peaks are contaminants.",
            blanks,
        )
    controls = listed(
        [
            tr_count("{count:,} QC sample", "{count:,} QC samples", qcs),
            *[tr_count("{count:,} blank", "{count:,} blanks", blanks)] * bool(blanks),
        ]
    )
    if drift:
        return tr(
            "The table has {controls}. They can correct drift and batches, and find unreliable peaks.",
            controls=controls,
        )
    return tr("The table has {controls}. They can show which peaks are unreliable.", controls=controls)


WORDINGS: dict[str, Wording] = {
    "spectra_untreated": Wording(
        lambda: tr("Scatter and baseline often dominate raw spectra. SNV or a derivative removes them."),
        tr("Pre-treatments…"),
        "treatments",
    ),
    "variables_in_rows": Wording(
        lambda rows, columns: tr(
            "The table was read as {rows} samples of {columns} variables. Many books put each variable in a "
            "row, and then it holds {columns} samples of {rows} variables.",
            rows=rows,
            columns=columns,
        ),
        tr("Variables are in rows"),
        "transpose",
    ),
    "constant_sum": Wording(
        lambda total, **_: tr(
            "Every row sums to about {total:,g}, which forces the variables to correlate. The centred "
            "log-ratio suits parts of a whole.",
            total=float(f"{total:.3g}"),
        ),
        tr("Use it"),
        "use_start",
    ),
    "offer_controls": Wording(_controls, tr("Use them"), "use_start"),
    "offer_composition": Wording(
        lambda **_: tr(
            "The variables include oxides. If they all are parts of a whole, the centred log-ratio suits "
            "them better."
        ),
        tr("Use it"),
        "use_start",
    ),
    "offer_species": Wording(
        lambda **_: tr(
            "Many cells are zero, as in counts of species. If that is what they are, the Hellinger "
            "transformation suits them better."
        ),
        tr("Use it"),
        "use_start",
    ),
    "skewed": Wording(_skewed, tr("Take logarithms"), "add_treatment"),
    "dominant_variable": Wording(
        lambda name, share, **_: tr(
            "“{name}” holds {share} of the variance, so the first component is little else. Standardising "
            "gives every variable the same weight.",
            name=name,
            share=percent(share),
        ),
        tr("Standardise"),
        "set_recipe",
    ),
}
