"""The verdicts on the new samples, which are the supplementary rows."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.translation import keyword, tr
from pcadesk.base.words import sentences
from pcadesk.data.table import Store
from pcadesk.results.tables.building import kept_columns, naming_columns, table_of
from pcadesk.results.tables.table import Captioned, ResultTable
from pcadesk.results.verdicts import limits_in_words, new_rows, new_summary, pass_or_fail, reasons


def _new_samples(result: Result) -> Captioned:
    judged, is_new = result.outside, new_rows(result)
    rows = np.flatnonzero(is_new)
    t2, q = (values[rows, None] for values in judged.judged)
    words: dict[str, Store] = {
        **naming_columns(result, rows),
        keyword("Verdict"): pass_or_fail(judged).take(rows),
        keyword("Reason"): reasons(judged, is_new).take(rows),
    }
    blocks = [(["T²"], t2), (["Q"], q), kept_columns(result, result.components.scores[rows])]
    table = table_of(words, blocks, result.table.row_ids[rows])
    return Captioned(table, sentences(new_summary(result), limits_in_words(judged)))


NEW_SAMPLES = ResultTable(
    keyword("New samples"),
    tr("Whether each supplementary row passes the limits for new rows, and why not."),
    _new_samples,
    links="rows",
    condition=lambda result: len(result.recipe.supplementary) > 0,
    needs=tr("There are no new samples: no row is supplementary."),
)
