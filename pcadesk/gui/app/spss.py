"""Matching SPSS: its convention and its other defaults, for this analysis and for the tables opened later."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QDialog, QVBoxLayout

from pcadesk.analysis.choices import AUTOMATIC_COUNT
from pcadesk.base.assets import asset
from pcadesk.base.translation import tr
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import made, ok_and_cancel
from pcadesk.gui.widgets.text import plain_label
from pcadesk.project.project import Project
from pcadesk.recipe import SETTINGS

_KEY = "analysis/as_spss"  # the names of the settings that new tables start with
_DEFAULTS = {  # by setting: SPSS's value, and the words for it
    "convention": ("spss", tr("Use its &signs, and its scores of variance 1")),
    "keep": ("kaiser", tr("Keep the components with &eigenvalues above 1")),
    "missing": ("drop", tr("&Drop the rows that have a missing value")),
}


def as_preferred(project: Project, settings: QSettings) -> Project:
    """For a new table. A saved project keeps its own settings, and a sample those that the manual shows."""
    if (source := project.table.source) and source.path and Path(source.path).is_relative_to(asset()):
        return project
    names = str(settings.value(_KEY, "")).split()
    return project.with_recipe(**{name: value for name, (value, _) in _DEFAULTS.items() if name in names})


def remember_convention(context: AppContext, convention: str) -> None:
    """SPSS stays chosen for new tables, until another convention is."""
    if convention != "spss":
        context.settings.remove(_KEY)
    elif not context.settings.value(_KEY):
        context.settings.setValue(_KEY, "convention")
        context.say(
            tr(
                "New tables will start with SPSS’s convention too. "
                "Analysis ▸ Match SPSS has its other defaults."
            )
        )


class SpssDialog(QDialog):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.window)
        self.setWindowTitle(tr("Match SPSS"))
        self._context = context
        self.boxes = {name: made(QCheckBox(words), checked=True) for name, (_, words) in _DEFAULTS.items()}
        recipe = context.session.project.recipe
        # A number of components that was chosen is not given up unasked.
        self.boxes["keep"].setChecked(not (recipe.components or recipe.variance))
        self.remember = made(QCheckBox(tr("Start &new tables this way too")), checked=True)
        column = QVBoxLayout(self)
        column.addWidget(plain_label(tr("To get the numbers of SPSS’s Factor Analysis with its defaults:")))
        for box in self.boxes.values():
            column.addWidget(box)
        column.addSpacing(10)
        column.addWidget(self.remember)
        column.addWidget(ok_and_cancel(self))
        self.accepted.connect(self._apply)

    def _apply(self) -> None:
        """A setting that is unticked, and is as in SPSS, goes back to its default."""
        context, ticked = self._context, [name for name, box in self.boxes.items() if box.isChecked()]
        recipe = context.session.project.recipe
        changes = {
            name: SETTINGS[name].default for name in _DEFAULTS if getattr(recipe, name) == _DEFAULTS[name][0]
        }
        changes |= {name: _DEFAULTS[name][0] for name in ticked} | (
            AUTOMATIC_COUNT if "keep" in ticked else {}
        )
        context.apply(tr("Match SPSS"), lambda now: now.with_recipe(**changes))
        context.settings.setValue(_KEY, " ".join(ticked) if self.remember.isChecked() else "")
        context.say(tr("The Tables tab has SPSS’s tables, under their own names."))


COMMANDS = (
    Command(
        "match_spss",
        tr("&Match SPSS…"),
        lambda context: messages.show(SpssDialog(context)),
        tip=tr("Its signs, scores and defaults, for this table and for new ones"),
    ),
)
