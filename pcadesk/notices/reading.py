"""The words of the notices that come from reading."""

from collections.abc import Callable, Sequence

from pcadesk.base.words import counted, listed, quoted, shortened
from pcadesk.notices.wording import Wording


def _read(sentence: Callable[..., str]) -> Wording:
    return Wording(sentence, "Import options…", "import_options")


def _skipped(one: str, many: str) -> Wording:
    """For rows of the file, given by their numbers and their first words."""

    def sentence(rows: Sequence[int], texts: Sequence[str], count: int) -> str:
        numbers, words = listed([str(row) for row in rows], count), quoted(texts, count, most=3)
        if count == 1:
            return f"Row {numbers} of the file ({words}) was left out: {one}."
        return f"Rows {numbers} of the file ({words}) were left out: {many}."

    return _read(sentence)


def _kept_out(one: str, many: str) -> Wording:
    def sentence(names: Sequence[str], column_ids: Sequence[int]) -> str:
        return f"{quoted(names)} {one if len(names) == 1 else many}."

    return Wording(sentence, "Use in the fit", "make_variable")


def _stray_words(count: int, cells: Sequence[Sequence[str]], row_id: int, column_id: int) -> str:
    places = [f"“{shortened(text, 30)}” ({row}, {column})" for text, row, column in cells]
    verb = "is not a number and counts" if count == 1 else "are not numbers and count"
    return f"{counted(count, 'cell')} {verb} as missing: {listed(places, count)}."


def _marked_numbers(count: int, cells: Sequence[Sequence[str]]) -> str:
    readings = [f"“{shortened(text, 30)}” as {value} in {column}" for text, value, column in cells]
    if count == 1:
        return f"1 number has a mark or a unit. pcadesk reads {readings[0]}."
    return f"{count:,} numbers have marks or units. pcadesk reads {listed(readings, count)}."


def _missing_codes(codes: Sequence[str], count: int, names: Sequence[str], columns: int) -> str:
    what = "is read as a code for a missing value"
    what = what if len(codes) == 1 else "are read as codes for missing values"
    cells = f"{counted(count, 'cell')} {'counts' if count == 1 else 'count'}"
    return f"{listed(codes, len(codes))} {what}, so {cells} as missing in {quoted(names, columns)}."


WORDINGS: dict[str, Wording] = {
    "title_rows": _skipped("it lies above the table", "they lie above the table"),
    "note_rows": _skipped("it is a note or a heading", "they are notes or headings"),
    "summary_rows": _skipped("it summarises the other rows", "they summarise the other rows"),
    "limit_rows": _skipped("it gives limits or the like", "they give limits or the like"),
    "second_table": _skipped("it starts another table", "they belong to another table"),
    "unassigned_rows": _skipped(
        "it counts reads that belong to no gene", "they count reads that belong to no gene"
    ),
    "declared_rows": _read(
        lambda rows, texts, count, what: (
            f"{counted(count, 'row')} left out as {what}: {quoted(texts, count, 3)}."
        )
    ),
    "annotation_columns": _read(
        lambda names, count: (
            f"Kept as annotations of the variables, and not as samples: {quoted(names, count)}."
        )
    ),
    "unused_columns": _read(
        lambda names, count: (
            f"One block of measurements was read, and {counted(count, 'other column')} left out: "
            f"{quoted(names, count, 3)}."
        )
    ),
    "flag_columns": _read(
        lambda names: f"The flags beside {quoted(names)} were left out. The numbers were read."
    ),
    "joined_halves": _read(lambda: "The table is printed in parts, which were put together."),
    "summary_kept": _read(
        lambda label: (
            f"“{label}” is named like a summary row, but its values are not those of the rows above "
            "it, so it was kept as a sample. Exclude it if it is none."
        )
    ),
    "guessed_encoding": _read(
        lambda encoding, texts: (
            f"The file does not state its encoding, and was read as {encoding}, which gives "
            f"{quoted(texts)}. If that is misspelt, choose another encoding."
        )
    ),
    "transposed": _read(lambda: "The file has its samples in columns, so rows and columns were swapped."),
    "long_form": _read(
        lambda name: (
            f"The file has one value to a row, so it was spread into a column for each “{name}”. To keep its "
            "rows, say that the samples are in rows."
        )
    ),
    "unlisted_zeros": _read(lambda name: f"A “{name}” that is not listed for a sample counts as 0 there."),
    "later_sheet": _read(
        lambda sheet: f"The sheet “{sheet}” was read, as the first that holds a table of data."
    ),
    "blank_columns": _read(
        lambda names, count: f"{counted(count, 'column')} with no values left out: {quoted(names, count)}."
    ),
    "side_notes": _read(
        lambda texts, count: f"Cells beside the table were left out: {quoted(texts, count, 3)}."
    ),
    "repeated_names": _read(
        lambda names, count: f"Columns that share a name were numbered: {quoted(names, count)}."
    ),
    "filled_down": _read(
        lambda name: f"“{name}” is written once for each block of rows, so it was filled down through each."
    ),
    "marked_numbers": _read(_marked_numbers),
    "missing_codes": _read(_missing_codes),
    "running_number": _kept_out(
        "numbers the rows, so it is not in the fit", "number the rows, so they are not in the fit"
    ),
    "numeric_id": _kept_out(
        "looks like an id, so it is not in the fit", "look like ids, so they are not in the fit"
    ),
    "numeric_group": _kept_out(
        "looks like a code for groups, so it is not in the fit",
        "look like codes for groups, so they are not in the fit",
    ),
    "numeric_date": _kept_out(
        "looks like a date or a time, so it is not in the fit",
        "look like dates or times, so they are not in the fit",
    ),
    "numeric_place": _kept_out(
        "gives a position, so it is supplementary: shown in the plots, but not in the fit",
        "give positions, so they are supplementary: shown in the plots, but not in the fit",
    ),
    "summary_column": _kept_out(
        "summarises other columns, so it is supplementary: shown in the plots, but not in the fit",
        "summarise other columns, so they are supplementary: shown in the plots, but not in the fit",
    ),
    "bookkeeping": _kept_out(
        "is the exporting program's own record, so it is not in the fit",
        "are the exporting program's own records, so they are not in the fit",
    ),
    "beside_spectra": _kept_out(
        "is not part of the spectra, so it is supplementary: shown in the plots, but not in the fit",
        "are not part of the spectra, so they are supplementary: shown in the plots, but not in the fit",
    ),
    "mixed_column": Wording(
        lambda names, column_ids: f"Left out of the fit for holding more text than numbers: {quoted(names)}.",
        "Show",
        "show_columns",
    ),
    "many_groups": Wording(
        lambda names, column_ids: (
            f"Too many groups to colour the plots by: {quoted(names)}. They are exported with the scores."
        ),
        "Show",
        "show_columns",
    ),
    "code_column": Wording(
        lambda names, column_ids: f"Read as codes, not numbers, to keep every digit: {quoted(names)}.",
        "Show",
        "show_columns",
    ),
    "stray_words": Wording(_stray_words, "Go to the cell", "go_to_cell"),
    "twin_groups": Wording(
        lambda name, levels, row_id, column_id: (
            f"In “{name}”, {quoted(levels)} count as different groups, though they are spelled almost alike."
        ),
        "Go to the cell",
        "go_to_cell",
    ),
}
