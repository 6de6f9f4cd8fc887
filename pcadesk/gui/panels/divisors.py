"""The controls of the Steps that choose a divisor: by its name, or by the numbers that it gives."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from pcadesk.base.translation import tr
from pcadesk.figure.ticks import number
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.widgets.basic import made, popup_menu, tool_button, under
from pcadesk.gui.widgets.controls import Chooser
from pcadesk.gui.widgets.text import muted_label
from pcadesk.results.divisors import BookMethod, book_methods, convention_name

_OFFERED = ("r", "population", "sklearn", "unit_scores")
_SUBSCRIPTS = "₁₂"


class DivisorControls(QWidget):
    def __init__(self, context: AppContext, show_eigenvalues: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._show_eigenvalues = context, show_eigenvalues
        self.divisor = made(Chooser(self._divide_by, letters=6), accessibleName=tr("Divide by"))
        self.divisor.setToolTip(
            tr("What the standard deviation s and the covariance C divide their sums by.")
        )
        self.match = tool_button(
            tr("Match My Book…"), self._work_out, tr("Find your book's method by its eigenvalues")
        )
        row = made(QHBoxLayout(self), spacing=4)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (muted_label(tr("Divide by")), self.divisor, self.match):
            row.addWidget(widget)
        for event in (context.session.on_project, context.session.on_result):
            event.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session = self._context.session
        if session.is_open:
            conventions = list(dict.fromkeys([*_OFFERED, session.project.recipe.convention]))
            self.divisor.offer(conventions, list(map(convention_name, conventions)))
            self.divisor.show_value(session.project.recipe.convention)
            self.match.setEnabled(bool(session.current and session.current.fit.method.classical))

    def _divide_by(self, convention: str) -> None:
        self._context.apply(
            tr("Change the Divisor"), lambda project: project.with_recipe(convention=convention)
        )

    def _work_out(self) -> None:
        if result := self._context.session.current:
            self._context.runner.run(
                "book", tr("Trying each method"), partial(book_methods, result), self._offer
            )

    def _offer(self, methods: list[BookMethod]) -> None:
        menu = popup_menu(self)
        menu.addAction(tr("Choose the line that has your book's numbers")).setEnabled(False)
        for method in methods:
            leading = zip(_SUBSCRIPTS, method.eigenvalues, strict=False)
            numbers = [
                *(f"λ{at} = {number(value)}" for at, value in leading),
                f"z₁₁ = {number(method.first_z)}",
            ]
            menu.addAction(f"{method.title}\t{',  '.join(numbers)}", partial(self._use, method))
        menu.popup(under(self.match))

    def _use(self, method: BookMethod) -> None:
        changes = {"scale": method.scale} | ({"convention": method.convention} if method.convention else {})
        self._context.apply(tr("Match a Book"), lambda project: project.with_recipe(**changes))
        self._show_eigenvalues()
