"""What the button of each kind of notice does."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox

from pcadesk.data.roles import Role
from pcadesk.gui.app.context import AppContext
from pcadesk.notices import Notice
from pcadesk.prepare.treatments import with_step
from pcadesk.project.changes.assignments import set_role
from pcadesk.recipe import Step

_Params = Mapping[str, Any]


def run_remedy(context: AppContext, notice: Notice) -> None:
    REMEDIES[notice.wording.remedy](context, notice.params)


def _add_treatment(context: AppContext, params: _Params) -> None:
    steps = with_step(
        context.session.project.recipe.treatments, Step(params["step"], params.get("options", {}))
    )
    context.apply(
        "Add a Pre-treatment", lambda now: now.with_recipe(treatments=steps, **params.get("recipe", {}))
    )


def _show_missing(context: AppContext, params: _Params) -> None:
    if chooser := context.window.findChild(QComboBox, "missing"):
        chooser.setFocus()
        chooser.showPopup()


REMEDIES: dict[str, Callable[[AppContext, _Params], object]] = {
    "import_options": lambda context, _: context.actions["import_options"].trigger(),
    "treatments": lambda context, _: context.actions["treatments"].trigger(),
    "make_variable": lambda context, p: context.apply(
        "Use as Variables", set_role(p["column_ids"], Role.VARIABLE)
    ),
    "set_recipe": lambda context, p: context.apply(
        "Change Settings", lambda now: now.with_recipe(**p["recipe"])
    ),
    "go_to_cell": lambda context, p: context.session.go_to_cell(p["row_id"], p["column_id"]),
    "show_columns": lambda context, p: context.session.select([], p["column_ids"]),
    "show_rows": lambda context, p: context.session.select(p["row_ids"], []),
    "add_treatment": _add_treatment,
    "missing": _show_missing,
}
