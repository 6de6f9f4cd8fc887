"""New rows, passed through a Model."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace

import numpy as np

from pcadesk.analysis.model import Model
from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.words import counted, quoted
from pcadesk.data.categorical import Categorical, CellText
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.new_rows import check_unnamed, unit_notices, with_blank_columns
from pcadesk.data.parsing.numbers import meaning, parse_number
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.data.table_notices import table_notices
from pcadesk.linalg.matrix import Matrix, Rows
from pcadesk.methods.basis import Basis
from pcadesk.methods.components import Components, components_of
from pcadesk.notices import Notice
from pcadesk.prepare.pipeline import Pipeline
from pcadesk.prepare.problems import about_cells, about_rows
from pcadesk.prepare.stage import Stage, Status, status_texts
from pcadesk.statistics import limits
from pcadesk.statistics.limits import Limits


@dataclass(frozen=True, eq=False)
class Projection:
    """The scores, T² and Q of new rows. A row that cannot be scored has NaN, and `status` says why."""

    table: Table
    model: Model
    matrix: Matrix  # the treated variables
    variable_columns: Ints  # their positions in `table`
    unrotated_scores: Floats
    components: Components
    t2: Floats
    q: Floats
    status: Categorical
    notices: tuple[Notice, ...]

    @property
    def basis(self) -> Basis:
        return self.model.basis

    @property
    def scores(self) -> Floats:
        """Rows × k, unrotated."""
        return self.basis.conventional(self.unrotated_scores[:, : self.basis.k])

    @property
    def rotated_scores(self) -> Floats:
        return self.components.scores[:, : self.basis.k]

    def treated(self, rows: Rows) -> Floats:
        return self.matrix.read(rows)

    def limits(self, level: float = 0.95) -> Limits:
        """For new rows: F for T², and cross-validated residuals for Q."""
        return limits.for_new(self.basis, self.model.left_out_q, self._scored, level)

    def outlier_limits(self) -> Limits:
        return self.limits(limits.adjusted_level(self._scored))

    def t2_limit(self, level: float = 0.95) -> float:
        return self.limits(level).t2 or np.nan

    def q_limit(self, level: float = 0.95) -> float:
        return self.limits(level).q or np.nan

    @property
    def outliers(self) -> Mask:
        return self.outlier_limits().beyond(self.t2, self.q)

    @property
    def _scored(self) -> int:
        return int(self.status.counts[Status.FITTED])


def project(
    model: Model, table: Table, fitted: Table, progress: Progress = silent, by_name: bool = True
) -> Projection:
    """Columns are matched with the `fitted` table's by name, in any order, or else by position."""
    pipeline, basis = model.pipeline, model.basis
    if by_name:
        table = with_blank_columns(table)
        check_unnamed(table, fitted)
    columns = _named(pipeline, table) if by_name else _in_order(pipeline, table)
    table = _as_numbers(table, columns)
    stage = pipeline.replay(table, columns, part(progress, 0, 0.6))
    matrix = stage.matrix.select(basis.kept)
    unrotated_scores = basis.project(matrix, stage.usable, part(progress, 0.6, 1))
    t2, q = basis.t2(unrotated_scores), basis.q(unrotated_scores, basis.remainder(matrix, unrotated_scores))
    names = [pipeline.names[place] for place in pipeline.used.tolist()]
    notices = (*unit_notices(table, columns, fitted, names), *_notices(table, columns, stage))
    components, status = components_of(basis, unrotated_scores), status_texts(stage.faults)
    return Projection(
        table, model, matrix, stage.columns[basis.kept], unrotated_scores, components, t2, q, status, notices
    )


def _named(pipeline: Pipeline, table: Table) -> Ints:
    """A name that comes twice is matched in order. Case and spacing count only to tell names apart."""
    exact = set(pipeline.names) & set(table.names)

    def key(name: str) -> str:
        if name in exact:
            return name
        number = parse_number(name)  # one program's wavelength 900 is another's 900.0
        return " ".join(name.casefold().split()) if number is None else f"\0{number}"

    waiting: dict[str, deque[int]] = defaultdict(deque)
    for column, name in enumerate(table.names):
        waiting[key(name)].append(column)
    found = [queue.popleft() if (queue := waiting[key(name)]) else -1 for name in pipeline.names]
    columns = np.array(found)[pipeline.used]
    if absent := [pipeline.names[place] for place in pipeline.used[columns < 0]]:
        raise PcadeskError(
            f"The new rows lack {counted(len(absent), 'column')} that the model needs: {quoted(absent)}."
        )
    return columns


def _in_order(pipeline: Pipeline, table: Table) -> Ints:
    if table.n_columns != len(pipeline.names):
        has, needs = counted(table.n_columns, "column"), len(pipeline.names)
        raise PcadeskError(f"The new rows have {has} with no names, and the model was fitted to {needs:,}.")
    return pipeline.used


def _as_numbers(table: Table, columns: Ints) -> Table:
    """In a short file, a column that is all blank or all `<0.05` may have been taken for text."""
    for column in columns[~table.is_number[columns]].tolist():
        texts = table.texts(column)
        numbers = np.array([parse_number(level) for level in texts.levels], float)
        _refuse_words(table.names[column], texts, numbers)
        values = numbers[texts.codes]
        remarked = np.flatnonzero(np.isnan(values))
        remarked = remarked[np.argsort(table.row_ids[remarked])]
        remarks = {
            **table.cell_text,
            int(table.column_ids[column]): CellText(table.row_ids[remarked], texts.take(remarked)),
        }
        stores = list(table.stores)
        stores[table.store_of[column]] = values[:, None]
        table = replace(table, stores=tuple(stores), cell_text=remarks)
    return table


def _refuse_words(name: str, texts: Categorical, numbers: Floats) -> None:
    """`numbers` has one for each level, or NaN."""
    for level, number, count in zip(texts.levels, numbers, texts.counts, strict=True):
        if count and np.isnan(number) and meaning(level).kind == "word":
            raise PcadeskError(f"In the new rows, “{name}” holds text, such as “{level}”, and not numbers.")


def _notices(table: Table, columns: Ints, stage: Stage) -> tuple[Notice, ...]:
    unscored = np.flatnonzero(stage.faults)
    counts = {"filled": len(stage.filled), "non_detects": len(stage.non_detects)}
    notices = table_notices(table, Roles().given(np.delete(table.column_ids, columns).tolist(), Role.IGNORED))
    if any(counts.values()):
        notices.append(Notice("new_filled", counts))
    if len(unscored):
        roles, refused = guess_roles(table), stage.refused
        notices.append(Notice("new_unscored", about_rows(table, roles, unscored)))
        if len(refused):
            notices.append(Notice("new_refused", about_cells(table, roles, refused.rows, refused.columns)))
    return tuple(notices)
