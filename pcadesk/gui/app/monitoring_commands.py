"""The commands that choose the training rows, and that lock an analysis."""

from functools import partial

from pcadesk.base.translation import tr, tr_count
from pcadesk.gui.app.conditions import has_samples, has_scores
from pcadesk.gui.app.context import AppContext, Command, has_project, has_selected_rows
from pcadesk.project.changes.locks import set_lock
from pcadesk.project.changes.new_samples import train_on

MONITOR, VERDICTS = "monitor", "verdicts"  # the ids of the tabs


def has_supplementary_rows(context: AppContext) -> bool:
    return has_samples(context) and len(context.session.project.recipe.supplementary) > 0


def is_locked(context: AppContext) -> bool:
    return has_project(context) and context.session.project.analysis.locked


def _train(context: AppContext) -> None:
    session, rows = context.session, context.session.target_rows
    analysis_id, before = session.target_analysis, session.revision
    context.apply_in(
        analysis_id, tr_count("Train on {count:,} row", "Train on {count:,} rows", len(rows)), train_on(rows)
    )
    if session.revision is not before:
        session.select(rows=[])
        session.switch(analysis_id)
        context.actions[f"tab_{MONITOR}"].trigger()


def _lock(context: AppContext) -> None:
    """The limits for new rows are learned first, so that they too are kept."""
    session = context.session

    def learned(analysis_id: int, _: object) -> None:
        if session.fresh(analysis_id) is result:
            context.apply_in(analysis_id, tr("Lock Analysis"), set_lock(True))
            context.say(
                tr("The analysis is locked. Rows that are added from now on are judged as new samples.")
            )

    if result := session.current:
        context.runner.run(
            "lock", tr("Locking"), lambda _: result.model, partial(learned, session.project.current)
        )


COMMANDS = (
    Command(
        "train_on_rows",
        tr("&Train on These Rows"),
        _train,
        lambda context: has_selected_rows(context) and has_samples(context),
        tip=tr("Fit the selected rows alone, and judge all the others by them in control charts"),
    ),
    Command(
        "lock_analysis",
        tr("Loc&k"),
        _lock,
        lambda context: has_scores(context) and not is_locked(context),
        tip=tr("Refuse every edit that would change this analysis"),
    ),
    Command(
        "unlock_analysis",
        tr("&Unlock"),
        lambda context: context.apply(tr("Unlock Analysis"), set_lock(False)),
        is_locked,
    ),
)
