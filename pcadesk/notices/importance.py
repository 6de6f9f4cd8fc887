"""How much each kind of notice matters, which decides where the window lists it."""

from collections.abc import Iterable

from pcadesk.notices import Notice

# These say that the whole picture may be wrong, or could be much better.
_LEADING = (
    "constant_sum offer_controls offer_composition offer_species dominant_variable variables_in_rows "
    "spectra_untreated matrix_as_rows matrix_indefinite unordered_answers negative_weights rare_levels "
    "step_adjust step_confounded step_cannot_place"
)
# These say what a chosen pre-treatment did.
_CHOSEN = "control_rows step_zeros step_detected step_qc_rsd step_blank_ratio step_drift step_reference"
# These record what hardly anyone would undo.
_ROUTINE = (
    "title_rows note_rows side_notes blank_columns repeated_names later_sheet joined_halves filled_down "
    "flag_columns annotation_columns unassigned_rows other_files vectors_added code_column many_groups "
    "running_number numeric_id numeric_date bookkeeping companion group_flag constant_columns "
    "picture_transparent picture_deep_colours"
)
# The other kinds have the rank 0: they changed cells, rows or columns on a guess.
RANKS = {
    kind: rank for rank, kinds in ((-1, _LEADING), (1, _CHOSEN), (2, _ROUTINE)) for kind in kinds.split()
}


def is_routine(notice: Notice) -> bool:
    return RANKS.get(notice.id, 0) > 0


def by_importance(notices: Iterable[Notice]) -> list[Notice]:
    """Of those that changed cells on a guess, the one that changed the most comes first."""

    def place(notice: Notice) -> tuple[int, int]:
        rank, cells = RANKS.get(notice.id, 0), notice.params.get("cells")
        return rank, -cells if isinstance(cells, int) and not rank else 0

    return sorted(notices, key=place)
