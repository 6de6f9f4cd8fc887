"""The grid repaints only the cells that change, and never leaves one stale."""

from pcadesk.data.roles import Role
from pcadesk.project.changes.assignments import exclude_rows, set_role
from pcadesk.project.changes.editing import delete_rows, set_cells
from tests.gui.driving import settle


def test_what_is_on_the_screen_after_each_change_is_what_a_full_repaint_gives(qtbot, wine):
    grid, apply = wine.table.grid, wine.context.apply

    def on_screen():
        settle(qtbot, wine)
        view = grid.viewport()
        corner = view.mapTo(wine, view.rect().topLeft())
        return wine.screen().grabWindow(wine.winId()).copy(view.rect().translated(corner)).toImage()

    for act in (
        lambda: apply("Edit", set_cells([1], [3], "7.12345")),
        lambda: apply("Clear", set_cells([2], [4], "")),
        lambda: apply("Fill", lambda now: now.with_recipe(missing="mean")),
        lambda: apply("Exclude", exclude_rows([0])),
        lambda: apply("Ignore", set_role([5], Role.IGNORED)),
        lambda: wine.session.select([3], [2]),
        lambda: apply("Delete", delete_rows([1])),
        wine.session.undo,
    ):
        before = on_screen()
        act()
        after = on_screen()
        grid.viewport().update()
        assert before != after == on_screen()
