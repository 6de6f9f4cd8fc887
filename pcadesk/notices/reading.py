"""The words of the notices that come from reading."""

from collections.abc import Callable, Sequence

from pcadesk.base.translation import keyword, tr, tr_count
from pcadesk.base.words import listed, quoted, shortened
from pcadesk.notices.wording import Wording

# By the English, which projects hold as a parameter.
_DECLARED: dict[str, str] = {
    kind: kind.translated
    for kind in (
        keyword("decoys or contaminants"),
        keyword("decoys, contaminants or identified only by a site"),
        keyword("regions and income groups, which are made up of the countries"),
    )
}


def _read(sentence: Callable[..., str]) -> Wording:
    return Wording(sentence, tr("Import options…"), "import_options")


def _skipped(sentence: Callable[[int, str, str], str]) -> Wording:
    """For rows of the file, given by their numbers and their first words."""
    return _read(
        lambda rows, texts, count: sentence(
            count, listed([*map(str, rows)], count), quoted(texts, count, most=3)
        )
    )


def _declared_rows(rows: Sequence[int], texts: Sequence[str], count: int, what: str) -> str:
    return tr_count(
        "{count:,} row left out as {kind}: {texts}.",
        "{count:,} rows left out as {kind}: {texts}.",
        count,
        kind=_DECLARED.get(what, what),
        texts=quoted(texts, count, 3),
    )


def _stray_words(count: int, cells: Sequence[Sequence[str]], row_id: int, column_id: int) -> str:
    places = [
        tr("“{text}” ({row}, {column})", text=shortened(text, 30), row=row, column=column)
        for text, row, column in cells
    ]
    return tr_count(
        "{count:,} cell is not a number and counts as missing: {cells}.",
        "{count:,} cells are not numbers and count as missing: {cells}.",
        count,
        cells=listed(places, count),
    )


def _marked_numbers(count: int, cells: Sequence[Sequence[str]]) -> str:
    readings = [
        tr("“{text}” as {value} in {column}", text=shortened(text, 30), value=value, column=column)
        for text, value, column in cells
    ]
    return tr_count(
        "{count:,} number has a mark or a unit. pcadesk reads {readings}.",
        "{count:,} numbers have marks or units. pcadesk reads {readings}.",
        count,
        readings=listed(readings, count),
    )


def _missing_codes(codes: Sequence[str], count: int, names: Sequence[str], columns: int) -> str:
    if len(codes) == 1:
        return tr_count(
            "{code} is read as a code for a missing value, so {count:,} cell counts as missing in {names}.",
            "{code} is read as a code for a missing value, so {count:,} cells count as missing in {names}.",
            count,
            code=codes[0],
            names=quoted(names, columns),
        )
    return tr_count(
        "{codes} are read as codes for missing values, so {count:,} cell counts as missing in {names}.",
        "{codes} are read as codes for missing values, so {count:,} cells count as missing in {names}.",
        count,
        codes=listed(codes),
        names=quoted(names, columns),
    )


WORDINGS: dict[str, Wording] = {
    "title_rows": _skipped(
        lambda count, rows, texts: tr_count(
            "Row {rows} of the file ({texts}) was left out: it lies above the table.",
            "Rows {rows} of the file ({texts}) were left out: they lie above the table.",
            count,
            rows=rows,
            texts=texts,
        )
    ),
    "note_rows": _skipped(
        lambda count, rows, texts: tr_count(
            "Row {rows} of the file ({texts}) was left out: it is a note or a heading.",
            "Rows {rows} of the file ({texts}) were left out: they are notes or headings.",
            count,
            rows=rows,
            texts=texts,
        )
    ),
    "summary_rows": _skipped(
        lambda count, rows, texts: tr_count(
            "Row {rows} of the file ({texts}) was left out: it summarises the other rows.",
            "Rows {rows} of the file ({texts}) were left out: they summarise the other rows.",
            count,
            rows=rows,
            texts=texts,
        )
    ),
    "limit_rows": _skipped(
        lambda count, rows, texts: tr_count(
            "Row {rows} of the file ({texts}) was left out: it gives limits or the like.",
            "Rows {rows} of the file ({texts}) were left out: they give limits or the like.",
            count,
            rows=rows,
            texts=texts,
        )
    ),
    "second_table": _skipped(
        lambda count, rows, texts: tr_count(
            "Row {rows} of the file ({texts}) was left out: it starts another table.",
            "Rows {rows} of the file ({texts}) were left out: they belong to another table.",
            count,
            rows=rows,
            texts=texts,
        )
    ),
    "unassigned_rows": _skipped(
        lambda count, rows, texts: tr_count(
            "Row {rows} of the file ({texts}) was left out: it counts reads that belong to no gene.",
            "Rows {rows} of the file ({texts}) were left out: they count reads that belong to no gene.",
            count,
            rows=rows,
            texts=texts,
        )
    ),
    "declared_rows": _read(_declared_rows),
    "annotation_columns": _read(
        lambda names, count: tr(
            "Kept as annotations of the variables, and not as samples: {names}.", names=quoted(names, count)
        )
    ),
    "unused_columns": _read(
        lambda names, count: tr_count(
            "One block of measurements was read, and {count:,} other column left out: {names}.",
            "One block of measurements was read, and {count:,} other columns left out: {names}.",
            count,
            names=quoted(names, count, 3),
        )
    ),
    "flag_columns": _read(
        lambda names: tr(
            "The flags beside {names} were left out. The numbers were read.", names=quoted(names)
        )
    ),
    "joined_halves": _read(lambda: tr("The table is printed in parts, which were put together.")),
    "summary_kept": _read(
        lambda label: tr(
            "“{label}” is named like a summary row, but its values are not those of the rows above it, so it "
            "was kept as a sample. Exclude it if it is none.",
            label=label,
        )
    ),
    "guessed_encoding": _read(
        lambda encoding, texts: tr(
            "The file does not state its encoding, and was read as {encoding}, which gives {names}. If that "
            "is misspelt, choose another encoding.",
            encoding=encoding,
            names=quoted(texts),
        )
    ),
    "transposed": _read(lambda: tr("The file has its samples in columns, so rows and columns were swapped.")),
    "long_form": _read(
        lambda name, unspread=(): tr(
            "The file has one value to a row, so it was spread into a column for each “{name}”. To keep its "
            "rows, say that the samples are in rows.",
            name=name,
        )
    ),
    "unlisted_zeros": _read(
        lambda name: tr("A “{name}” that is not listed for a sample counts as 0 there.", name=name)
    ),
    "later_sheet": _read(
        lambda sheet: tr(
            "The sheet “{sheet}” was read, as the first that holds a table of data.", sheet=sheet
        )
    ),
    "blank_columns": _read(
        lambda names, count: tr_count(
            "{count:,} column with no values left out: {names}.",
            "{count:,} columns with no values left out: {names}.",
            count,
            names=quoted(names, count),
        )
    ),
    "side_notes": _read(
        lambda texts, count: tr(
            "Cells beside the table were left out: {names}.", names=quoted(texts, count, 3)
        )
    ),
    "repeated_names": _read(
        lambda names, count: tr(
            "Columns that share a name were numbered: {names}.", names=quoted(names, count)
        )
    ),
    "filled_down": _read(
        lambda name: tr(
            "“{name}” is written once for each block of rows, so it was filled down through each.", name=name
        )
    ),
    "marked_numbers": _read(_marked_numbers),
    "missing_codes": _read(_missing_codes),
    "stray_words": Wording(_stray_words, tr("Go to the cell"), "go_to_cell"),
    "twin_groups": Wording(
        lambda name, levels, row_id, column_id: tr(
            "In “{name}”, {names} count as different groups, though they are spelled almost alike.",
            name=name,
            names=quoted(levels),
        ),
        tr("Go to the cell"),
        "go_to_cell",
    ),
}
