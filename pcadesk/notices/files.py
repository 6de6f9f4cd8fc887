"""The words of the notices about folders, archives and what a file's format holds besides its cells."""

from collections.abc import Sequence

from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import listed, quoted
from pcadesk.notices.wording import Wording


def _hidden(lines: Sequence[str], n_rows: int, names: Sequence[str], n_columns: int) -> str:
    rows = tr_count(
        "{count:,} row ({lines})", "{count:,} rows ({lines})", n_rows, lines=listed(lines, n_rows)
    )
    columns = tr_count(
        "{count:,} column ({names})", "{count:,} columns ({names})", n_columns, names=listed(names, n_columns)
    )
    return listed([rows] * bool(n_rows) + [columns] * bool(n_columns))


WORDINGS: dict[str, Wording] = {
    "hidden_cells": Wording(
        lambda **hidden: tr(
            "The sheet hides or filters out {cells}. Hidden cells were read too.", cells=_hidden(**hidden)
        ),
        tr("Leave them out"),
        "skip_hidden",
    ),
    "hidden_cells_skipped": Wording(
        lambda **hidden: tr(
            "The sheet hides or filters out {cells}. Hidden cells were left out.", cells=_hidden(**hidden)
        ),
        tr("Import options…"),
        "import_options",
    ),
    "other_files": Wording(
        lambda names, count: tr_count(
            "{count:,} other file left out: {names}.",
            "{count:,} other files left out: {names}.",
            count,
            names=quoted(names, count),
        ),
        tr("Import options…"),
        "import_options",
    ),
    "other_matrices": Wording(
        lambda name, names, count: tr(
            "The matrix “{name}” was read. Left out: {names}.", name=name, names=quoted(names, count)
        ),
        tr("Import options…"),
        "import_options",
    ),
    "vectors_added": Wording(
        lambda names, count: tr(
            "Saved beside the matrix, and added to its columns: {names}.", names=quoted(names, count)
        )
    ),
    "axes_differ": Wording(
        lambda names, count, low, high: tr_count(
            "The axis is not the same in all files. {names} was interpolated, and the range that all share "
            "is kept: {low} to {high}.",
            "The axis is not the same in all files. {names} were interpolated, and the range that all share "
            "is kept: {low} to {high}.",
            count,
            names=quoted(names, count),
            low=low,
            high=high,
        )
    ),
    "pictures_resized": Wording(
        lambda names, count, width, height: tr_count(
            "{count:,} picture resized to {width} × {height} pixels: {names}.",
            "{count:,} pictures resized to {width} × {height} pixels: {names}.",
            count,
            width=width,
            height=height,
            names=quoted(names, count),
        )
    ),
    "pictures_rescaled": Wording(
        lambda names, count: tr_count(
            "{count:,} picture has more than 8 bits, and was put on the scale of 0 to 255: {names}.",
            "{count:,} pictures have more than 8 bits, and were put on the scale of 0 to 255: {names}.",
            count,
            names=quoted(names, count, most=3),
        )
    ),
    "pictures_greyed": Wording(
        lambda count: tr_count(
            "{count:,} colour picture read in shades of grey.",
            "{count:,} colour pictures read in shades of grey.",
            count,
        )
    ),
}
