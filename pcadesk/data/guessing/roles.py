"""The roles that a table's columns most likely have, each with the reason for the guess."""

import re

import numpy as np

from pcadesk.data.guessing import design_columns, edges, respondents, vocabulary
from pcadesk.data.guessing.axis import axis_run
from pcadesk.data.guessing.channels import channel_run
from pcadesk.data.guessing.code_columns import Guess, code_role, role_of_codes
from pcadesk.data.guessing.derived import companions, copies, totals
from pcadesk.data.guessing.descriptors import descriptors
from pcadesk.data.guessing.learned.features import stem
from pcadesk.data.guessing.learned.opinion import second_opinion
from pcadesk.data.guessing.picture_lines import class_beside_pixels
from pcadesk.data.parsing.labels import LEADING
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.data.pixels import pixel_run
from pcadesk.data.roles import MOST_GROUPS, Role, Roles
from pcadesk.data.table import Table

_MOST_GROUPINGS = 30  # that a column is compared with
_EDGE, _EDGE_OF_SERIES = 200, 30  # columns
_LONG_SERIES = 100  # columns; a shorter one may be saved scores, which must all be found


def unnamed(position: int) -> str:
    """The name of a column that has none."""
    return f"Column {position + 1}"  # not shown in translation


def guess_roles(table: Table) -> Roles:
    """Named rules come first, and a learned model then judges the columns that they leave in the fit."""
    guesses = ruled_roles(table)
    guesses |= {} if _is_transposed(table) else second_opinion(table, guesses)
    _keep_one_label(table, guesses)
    ids = table.column_ids.tolist()
    return Roles(
        {ids[column]: role for column, (role, _) in guesses.items()},
        {ids[column]: reason for column, (_, reason) in guesses.items() if reason},
    )


@np.errstate(all="ignore")  # a typing error such as 1e308 overflows in differences and squares
def ruled_roles(table: Table) -> dict[int, Guess]:
    """Of the columns that are no variables. Values never decide alone: a name or a position must agree."""
    guesses = {int(c): _text_role(table, int(c)) for c in np.flatnonzero(~table.is_number)}
    guesses |= _number_roles(table, [column for column, (role, _) in guesses.items() if role is Role.GROUP])
    guesses = dict.fromkeys(_unspread(table), (Role.SUPPLEMENTARY, "beside_features")) | guesses
    for column in respondents.records(table):
        if not vocabulary.names_id(table.names[column]):
            guesses[column] = Role.IGNORED, "bookkeeping" if table.is_number[column] else ""
    guesses |= dict.fromkeys(class_beside_pixels(table), (Role.GROUP, "picture_class"))
    return guesses


def _unspread(table: Table) -> list[int]:
    """The columns of a long table that describe its samples, and so are none of its values."""
    notices = table.source.notices if table.source else ()
    names = {
        name for notice in notices if notice.id == "long_form" for name in notice.params.get("unspread", ())
    }
    return [column for column, name in enumerate(table.names[: len(names)]) if name in names]


def _text_role(table: Table, column: int) -> Guess:
    name, texts = table.names[column], table.texts(column).representative()
    used = np.flatnonzero(texts.counts)
    examples = [level for code in used[:200].tolist() if (level := texts.levels[code])]
    blanks = texts.n_blank
    filled = len(texts) - blanks
    distinct = len(used) - 1 if blanks else len(used)
    if vocabulary.names_notes(name) or not examples or distinct == 1 < filled:
        return Role.IGNORED, ""
    is_named = vocabulary.names_id(name) or vocabulary.names_group(name)
    doubt = _doubt(examples) if column and not is_named else ""
    doubt = "" if doubt == "code_column" and _is_transposed(table) else doubt
    if distinct > 0.7 * filled or (vocabulary.names_id(name) and distinct > max(filled / 2, 12)):
        return Role.IGNORED if doubt or 2 * filled < len(texts) else Role.LABEL, doubt
    if distinct > 12 and all(map(vocabulary.is_date, examples)):
        return Role.IGNORED, doubt
    return (Role.IGNORED, doubt or "many_groups") if distinct > MOST_GROUPS else (Role.GROUP, doubt)


def _doubt(examples: list[str]) -> str:
    """The notice for text that may have been meant as measurements: `045`, `~13`, `1.2 ± 0.1`."""
    if all(map(str.isdigit, examples)):
        return "code_column"
    starts = [re.split(r"[ ±(*]|(?<=\d)[^\W\d]", text.lstrip("<>~≈' "))[0] for text in examples]
    measured = [text for text in starts if parse_number(text) is not None]
    is_mixed = len(set(measured)) >= 3 and 3 * len(measured) >= len(examples)
    return "mixed_column" if is_mixed and not all(map(vocabulary.is_date, examples)) else ""


def _number_roles(table: Table, groups: list[int]) -> dict[int, Guess]:
    numbers = np.flatnonzero(table.is_number).tolist()
    run, _ = axis_run(tuple(table.names[column] for column in numbers))
    run = pixel_run(table, numbers) or run or channel_run(table, numbers)
    named = numbers[: run.start] + numbers[run.stop :]
    examined = _at_edges(table, named)
    # Among features that were in rows, LAT and ID1 are genes.
    coded = [column for column in examined if column < LEADING] if _is_transposed(table) else examined
    guesses = {column: guess for column in coded if (guess := code_role(table, column, len(numbers) - 1))}
    inner = [column for column in examined[LEADING:-LEADING] if column in guesses]
    if inner and edges.are_abundances(table, examined[LEADING:-LEADING]):  # `Cyathea type` is a taxon
        guesses = {c: guess for c, guess in guesses.items() if c not in inner or 0 not in table.numbers(c)}
    guesses |= dict.fromkeys(companions.uncertainties(table, examined), (Role.IGNORED, "companion"))
    if not _is_transposed(table):
        guesses |= _design_roles(table, [c for c in examined if c not in guesses], groups, guesses)
        guesses |= _derived_roles(table, examined, guesses)
        beside_items = respondents.survey_roles(table, [column for column in named if column not in guesses])
        guesses |= {} if beside_items and edges.are_sparse_counts(table, examined) else beside_items
    if len(numbers) > 3:
        measured = [column for column in examined if column not in guesses]
        sums = totals.summary_columns(table, measured, sorted({*numbers} - {*guesses}))
        sums = sums or ([] if run else totals.derived_indices(table, measured))
        guesses |= dict.fromkeys(sums, (Role.SUPPLEMENTARY, "summary_column"))
    beside = [column for column in named if column not in guesses]
    if len(run) >= max(10, 3 * len(beside)):
        guesses |= dict.fromkeys(beside, (Role.SUPPLEMENTARY, "beside_spectra"))
    elif not _is_transposed(table):
        guesses |= _edge_roles(table, _at_edges(table, beside), groups, guesses)
    if len(guesses) < len(numbers):
        return guesses
    return {column: guess for column, guess in guesses.items() if respondents.is_record(table.names[column])}


def _at_edges(table: Table, columns: list[int]) -> list[int]:
    """Ids and codes sit at the edges of a table that is too wide to look through, and outside a series."""
    columns = columns if len(columns) <= 2 * _EDGE else columns[:_EDGE] + columns[-_EDGE:]
    inner = columns[_EDGE_OF_SERIES // 2 : -_EDGE_OF_SERIES // 2]
    is_series = len(inner) > _LONG_SERIES and len({stem(table.names[column]) for column in inner}) == 1
    return columns[:_EDGE_OF_SERIES] + columns[-_EDGE_OF_SERIES:] if is_series else columns


def _derived_roles(table: Table, columns: list[int], known: dict[int, Guess]) -> dict[int, Guess]:
    copied = copies.recoded_copies(table, columns) + copies.ranks_of_neighbours(table, columns)
    copied += copies.copies_of_codes(table, [c for c in columns if c not in known], list(known))
    copied += copies.repeated_items(table, [c for c in columns if c not in known and c not in copied])
    return (
        dict.fromkeys(copied, (Role.IGNORED, "recoded_copy"))
        | dict.fromkeys(totals.saved_scores(table, columns), (Role.SUPPLEMENTARY, "summary_column"))
        | dict.fromkeys(totals.predictions(table, columns), (Role.SUPPLEMENTARY, "summary_column"))
        | dict.fromkeys(edges.readings_records(table, columns), (Role.IGNORED, "bookkeeping"))
        | dict.fromkeys(companions.replicate_counts(table, columns), (Role.IGNORED, "companion"))
        | dict.fromkeys(companions.companions(table, columns), (Role.IGNORED, "companion"))
    )


def _edge_roles(
    table: Table, columns: list[int], groups: list[int], known: dict[int, Guess]
) -> dict[int, Guess]:
    flags = edges.labelled_flags(table, columns) if table.value_labels else []
    others = [column for column in columns if column not in flags]
    # A total does not part its terms from the other measurements, as an id would.
    sums = [column for column, (_, reason) in known.items() if reason == "summary_column"]
    codes = [c for c in descriptors(table, sorted(others + sums), groups[:_MOST_GROUPINGS]) if c not in sums]
    if codes and edges.are_abundances(table, others):  # a rare species has few levels too
        codes = [column for column in codes if np.mean(np.nan_to_num(table.numbers(column)) == 0) < 0.3]
    guesses = {column: role_of_codes(table.numbers(column)) for column in flags + codes}
    others = [column for column in columns if column not in guesses]
    covariates = edges.covariates(table, others) or edges.beside_counts(table, others)
    covariates = covariates + edges.answers_beside_assay(table, others)
    return guesses | dict.fromkeys(covariates, (Role.SUPPLEMENTARY, "beside_features"))


def _is_transposed(table: Table) -> bool:
    return bool(table.source and table.source.used.transpose)


def _design_roles(
    table: Table, columns: list[int], groups: list[int], codes: dict[int, Guess]
) -> dict[int, Guess]:
    coded = [column for column, (role, _) in codes.items() if role is Role.GROUP]
    groups = [*groups, *coded][:_MOST_GROUPINGS]
    flags = [column for column in columns if groups and design_columns.repeats_group(table, column, groups)]
    named = [column for column, (_, reason) in codes.items() if reason == "numeric_place"]
    places = design_columns.coordinates(table, sorted(columns + named))
    places += design_columns.down_core(table, sorted(columns + named))
    guesses = dict.fromkeys(flags, (Role.IGNORED, "group_flag"))
    guesses |= dict.fromkeys(design_columns.dummies(table, columns), (Role.IGNORED, "numeric_group"))
    guesses |= dict.fromkeys(places, (Role.SUPPLEMENTARY, "numeric_place"))
    return guesses if len({*columns} - {*guesses}) >= (3 if places else 2) else {}


def _keep_one_label(table: Table, guesses: dict[int, Guess]) -> None:
    """The best label comes first. Only ids after it stay labels too, so that exports carry them."""

    def rank(column: int) -> tuple[bool, bool, bool, int]:
        is_number = bool(table.is_number[column])
        is_date = not is_number and vocabulary.is_date(table.text(0, column))
        return (
            is_date,
            is_number,
            not is_number and int(table.texts(column).representative().counts.max()) > 1,
            column,
        )

    labels = [column for column, (role, _) in guesses.items() if role is Role.LABEL]
    best = min(labels, key=rank, default=0)
    for column in labels:
        if column < best or (column > best and not vocabulary.names_id(table.names[column])):
            guesses[column] = Role.IGNORED, guesses[column][1]
