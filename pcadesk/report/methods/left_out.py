"""What the methods paragraph says of the samples and the variables that are not in the fit."""

from itertools import compress

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.analysis.step_notices import outcomes
from pcadesk.base.translation import tr_count
from pcadesk.base.words import sentences
from pcadesk.data.roles import Role
from pcadesk.prepare.stage import Status

_ROWS = {
    Status.EXCLUDED: lambda count: tr_count(
        "The analyst excluded {count:,} sample.", "The analyst excluded {count:,} samples.", count
    ),
    Status.SUPPLEMENTARY: lambda count: tr_count(
        "We treated {count:,} sample as supplementary.",
        "We treated {count:,} samples as supplementary.",
        count,
    ),
    Status.EMPTY: lambda count: tr_count(
        "We left out {count:,} sample for lacking more than half of the values.",
        "We left out {count:,} samples for lacking more than half of the values.",
        count,
    ),
    Status.INCOMPLETE: lambda count: tr_count(
        "We left out {count:,} sample for having missing values.",
        "We left out {count:,} samples for having missing values.",
        count,
    ),
    Status.INFINITE: lambda count: tr_count(
        "We left out {count:,} sample for having an infinite value.",
        "We left out {count:,} samples for having an infinite value.",
        count,
    ),
    Status.IMPOSSIBLE: lambda count: tr_count(
        "We left out {count:,} sample for a value that a pre-treatment cannot take.",
        "We left out {count:,} samples for a value that a pre-treatment cannot take.",
        count,
    ),
    Status.BLANK: lambda count: tr_count(
        "We left out {count:,} blank.", "We left out {count:,} blanks.", count
    ),
    Status.QC: lambda count: tr_count(
        "We projected {count:,} quality-control (QC) sample.",
        "We projected {count:,} quality-control (QC) samples.",
        count,
    ),
}


def rows_left_out(result: Result) -> str:
    """For each reason, how many rows it keeps out of the fit."""
    counts = np.bincount(result.status.codes, minlength=len(Status)).tolist()
    return sentences(*(_ROWS[why](counts[why]) for why in Status if why and counts[why]))


def columns_left_out(result: Result) -> str:
    """But for those that the sentence of a pre-treatment tells of."""
    fit = result.fit
    empty, undetected = len(fit.empty), len(fit.undetected)
    filtered = sum(each.removed for each in outcomes(fit, result.recipe.roles) if not each.notices)
    constant = len(fit.prepared.stage.columns) - len(result.variable_ids)
    supplementary = len(result.recipe.roles.columns(result.table, Role.SUPPLEMENTARY))
    said = (
        tr_count(
            "Another variable was left out for being mostly empty.",
            "Another {count:,} variables were left out for being mostly empty.",
            empty,
        ),
        tr_count(
            "Another variable was left out for being never or hardly ever detected.",
            "Another {count:,} variables were left out for being never or hardly ever detected.",
            undetected,
        ),
        tr_count(
            "Another variable was left out by the pre-treatments.",
            "Another {count:,} variables were left out by the pre-treatments.",
            filtered,
        ),
        tr_count(
            "Another variable was left out for being constant.",
            "Another {count:,} variables were left out for being constant.",
            constant,
        ),
        tr_count(
            "Another variable was treated as supplementary, and did not shape the components.",
            "Another {count:,} variables were treated as supplementary, and did not shape the components.",
            supplementary,
        ),
    )
    return sentences(*compress(said, (empty, undetected, filtered, constant, supplementary)))
