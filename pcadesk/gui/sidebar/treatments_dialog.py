"""The ordered list of pre-treatments, with the rows before and after."""

from functools import partial
from itertools import zip_longest
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QMenu,
    QPushButton,
    QVBoxLayout,
)

from pcadesk.analysis.analyse import analyse
from pcadesk.analysis.step_notices import Outcome, outcomes
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr, tr_as, tr_count
from pcadesk.base.words import sentences
from pcadesk.figure.marks import Figure
from pcadesk.figure.style.texts import in_language
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.canvas.canvas import Canvas
from pcadesk.gui.canvas.figure_view import FigureView
from pcadesk.gui.sidebar.step_sheet import StepSheet
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import discard, made, ok_and_cancel, push_button
from pcadesk.gui.widgets.card import Card
from pcadesk.gui.widgets.text import literal, plain_label
from pcadesk.plots import curves
from pcadesk.plots.parts.plot import Scene
from pcadesk.prepare.problems import Remediable
from pcadesk.prepare.starting.suited import suited_treatments
from pcadesk.prepare.treatments import FAMILIES, TREATMENTS, described, usual_place, with_step
from pcadesk.recipe import Step


def ask_treatments(context: AppContext, added: Step | None = None) -> None:
    dialog = TreatmentsDialog(context)
    if added and all(step.id != added.id for step in dialog.steps):
        dialog.add_step(added)
    messages.show(dialog)


class TreatmentsDialog(QDialog):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.window)
        self.setWindowTitle(tr("Pre-treatments"))
        self._context, self._project = context, context.session.project
        self.steps = self._project.recipe.treatments
        self._remedy_step: Step | None = None
        self.list = made(
            QListWidget(), accessibleName=tr("Pre-treatments, in order"), wordWrap=True, spacing=2
        )
        self.list.currentRowChanged.connect(self._show_step)
        self.before, self.after = FigureView(Canvas()), FigureView(Canvas())
        self.sheet = StepSheet(self._project, None, self._set)
        self._outcomes: list[Outcome] = []  # of the steps, once the preview has them
        self.remedy = made(push_button("", self._apply_remedy), visible=False)
        self.buttons = ok_and_cancel(self)
        self._lay_out()
        self.accepted.connect(self._apply)
        self.finished.connect(self._cancel_jobs)
        table, roles = self._project.table, self._project.recipe.roles
        context.runner.run("suited", "", lambda _: suited_treatments(table, roles), self._offer)
        self._preview("before", self.before, ())
        self._change(self.steps, 0)

    def _cancel_jobs(self) -> None:
        for lane in ("preview_before", "preview_after", "suited"):
            self._context.runner.cancel(lane)

    def _lay_out(self) -> None:
        self._side = QVBoxLayout()
        self._side.addWidget(
            plain_label(tr("Applied from top to bottom, before centring and scaling."), wrap=True)
        )
        self._side.addWidget(self.list, 1)
        self._side.addLayout(self._list_buttons())
        self._side.addWidget(self.sheet, 1)
        layout = QGridLayout(self)
        layout.addLayout(self._side, 0, 0, 2, 1)
        for place, (title, view) in enumerate(
            (
                (tr_as("the pre-treatments", "Before"), self.before),
                (tr_as("the pre-treatments", "After"), self.after),
            )
        ):
            card = Card(title)
            card.body.addWidget(view, 1)
            layout.addWidget(card, place, 1)
        card.heading.addWidget(self.remedy)
        layout.addWidget(self.buttons, 2, 0, 1, 2)
        layout.setColumnStretch(1, 1)
        layout.setColumnMinimumWidth(0, 360)
        self.resize(1020, 640)

    def _list_buttons(self) -> QHBoxLayout:
        self.add = QPushButton(tr("&Add"), autoDefault=False)
        self.add.setMenu(QMenu(self, toolTipsVisible=True))
        self._offer(())
        self._remove = push_button(tr("&Remove"), self._remove_step)
        self._up = push_button(tr("&Up"), lambda: self._move(-1))
        self._down = push_button(tr("&Down"), lambda: self._move(1))
        row = QHBoxLayout()
        for button in (self.add, self._remove, self._up, self._down):
            row.addWidget(made(button, minimumWidth=40))
        return row

    def _offer(self, suited: tuple[str, ...]) -> None:
        """Those that suit the data come first."""
        menu = self.add.menu()
        menu.clear()
        others = [[each for each in family if each.id not in suited] for family in FAMILIES]
        headings = [tr("Usual for these data"), tr("Others")] if suited else []
        for family, heading in zip_longest(
            [[TREATMENTS[key] for key in suited], *filter(None, others)], headings
        ):
            menu.addSection(heading or "")
            for treatment in family:
                for title, options in (treatment.presets or {treatment.title: {}}).items():
                    action = menu.addAction(title, partial(self.add_step, Step(treatment.id, options)))
                    action.setToolTip(literal(treatment.help))

    def _apply_remedy(self) -> None:
        if self._remedy_step:
            self._change(with_step(self.steps, self._remedy_step))

    def add_step(self, step: Step) -> None:
        place = usual_place(self.steps, step)
        self._change((*self.steps[:place], step, *self.steps[place:]), place)

    def _remove_step(self) -> None:
        steps, place = list(self.steps), self.list.currentRow()
        del steps[place]
        self._change(tuple(steps), min(place, len(steps) - 1))

    def _move(self, shift: int) -> None:
        steps, place = list(self.steps), self.list.currentRow()
        steps.insert(place + shift, steps.pop(place))
        self._change(tuple(steps), place + shift)

    def _set(self, option: Option, typed: Any) -> None:
        place = self.list.currentRow()
        try:
            step = Step(self.steps[place].id, {**self.steps[place].options, option.name: option.parse(typed)})
        except PcadeskError as error:
            messages.show_failure(self, error)
            self._show_step()
            return
        self.steps = (*self.steps[:place], step, *self.steps[place + 1 :])
        self._outcomes = []
        self._show_outcomes()
        self._preview("after", self.after, self.steps)

    def _change(self, steps: tuple[Step, ...], current: int = 0) -> None:
        self.steps, self._outcomes = steps, []
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([f"{number}. {described(step)}" for number, step in enumerate(steps, 1)])
            self.list.setCurrentRow(current)
        self._show_step()
        self._preview("after", self.after, steps)

    def _show_step(self) -> None:
        place = self.list.currentRow()
        sheet = StepSheet(self._project, self.steps[place] if place >= 0 else None, self._set)
        self._side.replaceWidget(self.sheet, sheet)
        discard(self.sheet)
        self.sheet = sheet
        self._show_outcomes()
        self._remove.setEnabled(place >= 0)
        self._up.setEnabled(place > 0)
        self._down.setEnabled(0 <= place < len(self.steps) - 1)

    def _show_outcomes(self) -> None:
        for place, step in enumerate(self.steps):
            removed = self._outcomes[place].removed if self._outcomes else 0
            title = f"{place + 1}. {described(step)}"
            loss = tr_count(
                "{title}: {count:,} variable removed",
                "{title}: {count:,} variables removed",
                removed,
                title=title,
            )
            self.list.item(place).setText(loss if removed else title)
        notices = self._outcomes[self.list.currentRow()].notices if self._outcomes else ()
        self.sheet.outcome.setText(sentences(*map(str, notices)))

    def _preview(self, name: str, view: FigureView, steps: tuple[Step, ...]) -> None:
        project = self._project.with_recipe(treatments=steps, components=1)
        previous = self._context.session.result

        def work(progress: Progress) -> tuple[Figure, list[Outcome]]:
            result = analyse(project.table, project.recipe, progress, previous)
            settings = curves.PLOT.settings_in(project) | {"stage": "treated"}
            figure = in_language(curves.draw(Scene(project, result), settings))
            return figure, outcomes(result.fit, project.recipe.roles)

        def done(found: tuple[Figure, list[Outcome]]) -> None:
            view.show_figure(found[0])
            view.canvas.dim(False)
            if view is self.after:
                self._outcomes = found[1]
                self._show_outcomes()

        def failed(error: Exception) -> None:
            done((Figure("", message=str(error)), []))
            if not isinstance(error, PcadeskError):
                messages.show_failure(self, error)
            elif isinstance(error, Remediable) and error.notice.wording.remedy == "add_treatment":
                self._remedy_step = Step(error.notice.params["step"], error.notice.params["options"])
                self.remedy.setText(error.notice.wording.button)
                self.remedy.show()

        self.remedy.hide()
        view.canvas.dim(True)
        self._context.runner.run(f"preview_{name}", tr("Preparing the preview"), work, done, failed)

    def _apply(self) -> None:
        self._context.apply(
            tr("Change Pre-treatments"), lambda project: project.with_recipe(treatments=self.steps)
        )
