"""The words of the notices about folders, archives and what a file's format holds besides its cells."""

from collections.abc import Sequence

from pcadesk.base.words import counted, listed, quoted
from pcadesk.notices.wording import Wording


def _hidden(lines: Sequence[str], n_rows: int, names: Sequence[str], n_columns: int) -> str:
    rows = f"{counted(n_rows, 'row')} ({listed(lines, n_rows)})" if n_rows else ""
    columns = f"{counted(n_columns, 'column')} ({listed(names, n_columns)})" if n_columns else ""
    return " and ".join(filter(None, [rows, columns]))


WORDINGS: dict[str, Wording] = {
    "hidden_cells": Wording(
        lambda **hidden: f"The sheet hides or filters out {_hidden(**hidden)}. Hidden cells were read too.",
        "Leave them out",
        "skip_hidden",
    ),
    "hidden_cells_skipped": Wording(
        lambda **hidden: f"The sheet hides or filters out {_hidden(**hidden)}. Hidden cells were left out.",
        "Import options…",
        "import_options",
    ),
    "other_files": Wording(
        lambda names, count: f"{counted(count, 'other file')} left out: {quoted(names, count)}.",
        "Import options…",
        "import_options",
    ),
    "other_matrices": Wording(
        lambda name, names, count: f"The matrix “{name}” was read. Left out: {quoted(names, count)}.",
        "Import options…",
        "import_options",
    ),
    "vectors_added": Wording(
        lambda names, count: f"Saved beside the matrix, and added to its columns: {quoted(names, count)}."
    ),
    "axes_differ": Wording(
        lambda names, count, low, high: (
            f"The axis is not the same in all files. {quoted(names, count)} "
            f"{'was' if count == 1 else 'were'} interpolated, and the range that all share is kept: "
            f"{low} to {high}."
        )
    ),
    "pictures_resized": Wording(
        lambda names, count, width, height: (
            f"{counted(count, 'picture')} resized to {width} × {height} pixels: {quoted(names, count)}."
        )
    ),
    "pictures_greyed": Wording(lambda count: f"{counted(count, 'colour picture')} read in shades of grey."),
}
