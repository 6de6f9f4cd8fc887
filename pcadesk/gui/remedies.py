"""What the button of each kind of notice does."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox

from pcadesk.data.roles import Role
from pcadesk.gui.desk import Desk
from pcadesk.notices import Notice
from pcadesk.prepare.treatments import with_step
from pcadesk.project.changes.assignments import set_role
from pcadesk.recipe import Step

_Params = Mapping[str, Any]


def run_remedy(desk: Desk, notice: Notice) -> None:
    REMEDIES[notice.wording.remedy](desk, notice.params)


def _add_treatment(desk: Desk, params: _Params) -> None:
    steps = with_step(desk.session.project.recipe.treatments, Step(params["step"], params.get("options", {})))
    desk.apply(
        "Add a Pre-treatment", lambda now: now.with_recipe(treatments=steps, **params.get("recipe", {}))
    )


def _show_missing(desk: Desk, params: _Params) -> None:
    if chooser := desk.window.findChild(QComboBox, "missing"):
        chooser.setFocus()
        chooser.showPopup()


REMEDIES: dict[str, Callable[[Desk, _Params], object]] = {
    "import_options": lambda desk, _: desk.actions["import_options"].trigger(),
    "treatments": lambda desk, _: desk.actions["treatments"].trigger(),
    "make_variable": lambda desk, p: desk.apply("Use as Variables", set_role(p["column_ids"], Role.VARIABLE)),
    "set_recipe": lambda desk, p: desk.apply("Change Settings", lambda now: now.with_recipe(**p["recipe"])),
    "go_to_cell": lambda desk, p: desk.session.go_to_cell(p["row_id"], p["column_id"]),
    "show_columns": lambda desk, p: desk.session.select([], p["column_ids"]),
    "show_rows": lambda desk, p: desk.session.select(p["row_ids"], []),
    "add_treatment": _add_treatment,
    "missing": _show_missing,
}
