"""Adds a panel or a table to the report, and takes the reason for an exclusion."""

import numpy as np
from PySide6.QtWidgets import QLineEdit

from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr, tr_count
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.widgets.prompt import prompt
from pcadesk.plots.parts.plot import Settings
from pcadesk.project.report import SELECTION, Excluded, Kind, Part, give_reason, reasons, set_parts
from pcadesk.results.tables import TABLES
from pcadesk.session.session import scene_of


def add_to_report(context: AppContext, kind: Kind, key: str, analysis_id: int, settings: Settings) -> None:
    """It keeps these settings and this analysis, and follows the data."""
    from pcadesk.report.document.outline import with_added
    from pcadesk.report.figures.arranged import plot_part

    session = context.session
    if not session.current:
        raise PcadeskError(tr("Wait until the results are up to date."))
    scene, own = scene_of(session, session.current), dict(settings)
    if kind == "table" and TABLES[key].follows_selection:
        own |= {f"selected_{name}": getattr(scene, name).tolist() for name in SELECTION}
    part = (
        plot_part(scene, key, analysis_id, own)
        if kind == "plot"
        else Part(kind, key, "", analysis_id, own, True)
    )
    context.apply(tr("Add to the Report"), set_parts(with_added(scene, part)))
    context.say(tr("Added to the report. File ▸ Export ▸ Report Contents shows where."))


def _left_out(context: AppContext) -> tuple[Excluded, Ints]:
    """The ids of those that are selected."""
    session = context.session
    if not session.is_open:
        return "rows", NO_IDS
    project = session.project.switched(session.target_analysis)
    if session.selection.columns_last:
        from pcadesk.report.document.exclusions import left_out_columns

        ids = project.table.column_ids[left_out_columns(project)]
        return "columns", ids[np.isin(ids, session.selection.columns, kind="table")]
    ids = np.concatenate([project.recipe.excluded, project.recipe.supplementary])
    return "rows", ids[np.isin(ids, session.target_rows, kind="table")] if len(ids) else NO_IDS


def _ask_reason(context: AppContext) -> None:
    kind, ids = _left_out(context)
    known = reasons(context.session.project, kind)
    reason = QLineEdit(known.get(int(ids[0]), ""), placeholderText=tr("For example: the vial leaked"))

    def accepted() -> None:
        context.apply(tr("Give the Reason"), give_reason(kind, ids.tolist(), reason.text()))

    title = (
        tr_count(
            "The reason for leaving out {count:,} row", "The reason for leaving out {count:,} rows", len(ids)
        )
        if kind == "rows"
        else tr_count(
            "The reason for leaving out {count:,} variable",
            "The reason for leaving out {count:,} variables",
            len(ids),
        )
    )
    prompt(context.window, title, {tr("&Reason"): reason}, accepted, required=reason)


REASON = Command(
    "give_reason",
    tr("Reason for Lea&ving Out…"),
    _ask_reason,
    lambda context: len(_left_out(context)[1]) > 0,
    tip=tr("Say why the selected rows or variables are not in the fit. The report prints it."),
)
