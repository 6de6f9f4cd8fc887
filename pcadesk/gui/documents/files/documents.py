"""Opens, recovers and closes projects, and never lets unsaved work go without asking."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from pcadesk.base.translation import tr
from pcadesk.base.words import sentences, shortened
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.formats.read import SUFFIXES
from pcadesk.gui.app.context import CHANGES, AppContext, Command, always
from pcadesk.gui.app.spss import as_preferred
from pcadesk.gui.documents.choosing import TABLE_FILTERS, choose_folder, choose_several, document_name
from pcadesk.gui.documents.files import recent
from pcadesk.gui.documents.files.loading import Loaded, load
from pcadesk.gui.documents.files.recovery import Recovery, RecoveryCopy
from pcadesk.gui.documents.files.saving import Then, save, save_as
from pcadesk.gui.documents.importing.opening import OPENING, open_table
from pcadesk.gui.documents.writing import WRITES
from pcadesk.gui.head_start import Reader
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.text import unmnemonic
from pcadesk.project.archive.file import load_project
from pcadesk.project.archive.paths import SUFFIX, is_project
from pcadesk.project.changes.assignments import new_project
from pcadesk.project.project import Project

_Key = QKeySequence.StandardKey


class Documents:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.recovery = Recovery(context)
        self.commands = (
            Command(
                "open",
                tr("&Open…"),
                lambda _: self._choose(),
                always,
                _Key.Open,
                tr("Open a table or a project"),
            ),
            Command(
                "open_folder",
                tr("Open &Folder…"),
                self._choose_folder,
                always,
                tip=tr("Open a folder of spectra or pictures"),
            ),
            Command("save", tr("&Save"), save, shortcut=_Key.Save, tip=tr("Save the project")),
            Command("save_as", tr("Save &As…"), save_as, shortcut="Ctrl+Shift+S"),
            Command(
                "close", tr("&Close"), lambda _: self.when_saved(context.session.close), shortcut=_Key.Close
            ),
            Command("recover", tr("Reco&ver Unsaved Work…"), lambda _: self._recover_by_menu(), always),
        )

    def open(self, path: Path, reader: Reader | None = None) -> None:
        """A table, a folder or a project. If it cannot be read, what is open stays."""
        self.when_saved(partial(self._open, Path(path).absolute(), reader=reader))

    def open_together(self, paths: Sequence[Path]) -> None:
        """Several files or folders are read as the folder that holds them, without its other files."""
        if len(paths) == 1 or is_project(paths[0]):
            self.open(paths[0])
        elif len({path.anchor for path in paths}) > 1:
            messages.tell(self._context.window, tr("Files on different drives cannot be opened together."))
        else:
            folder = Path(os.path.commonpath(paths))
            names = tuple(path.relative_to(folder).as_posix() for path in paths)
            self.when_saved(partial(self._open, folder, names))

    def when_saved(self, then: Then) -> None:
        """Calls `then` once files being written are whole, and unsaved work is saved or given up."""
        context = self._context
        context.finish_typing()
        if context.runner.busy(WRITES, CHANGES):
            context.say(tr("Finishing the work in progress…"))
            context.runner.after((WRITES, CHANGES), partial(self._unless_failed, then))
        elif context.session.modified:
            answers = {tr("Save"): lambda: save(context, lambda: self.when_saved(then)), tr("Discard"): then}
            messages.ask(
                context.window,
                tr("“{name}” has changes that are not saved.", name=document_name(context)),
                answers,
            )
        else:
            then()

    def recent(self) -> list[Path]:
        return recent.recent(self._context.settings)

    def fill_recent(self, menu: QMenu) -> None:
        """Each time that it shows."""
        menu.aboutToShow.connect(lambda: self._list_recent(menu))

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self.recent():
            text = unmnemonic(f"{shortened(path.name, 60)}  –  {shortened(str(path.parent), 50)}")
            menu.addAction(text).triggered.connect(lambda _=False, path=path: self.open(path))
        menu.addSeparator()
        clear = menu.addAction(tr("Clear the List"))
        clear.setEnabled(bool(self.recent()))
        clear.triggered.connect(lambda: recent.store(self._context.settings, []))

    def offer_recovery(self) -> bool:
        """Offers the newest work that a crash left behind, and tells whether there was any."""
        found = self.recovery.abandoned()
        if found:
            copy, time = found[0]

            question = tr(
                "pcadesk stopped while “{name}” had unsaved changes. A copy was kept on {day} at {time}.",
                name=copy.origin().name,
                day=time.strftime("%Y-%m-%d"),
                time=time.strftime("%H:%M"),
            )
            if len(found) > 1:
                question = sentences(
                    question, tr("Older work is kept too: see “Recover Unsaved Work” in the File menu.")
                )
            answers = {
                tr("Recover"): lambda: self.when_saved(lambda: self._recover(copy)),
                tr("Discard"): lambda: self._discard(copy),
            }
            messages.ask(self._context.window, question, answers)
        return bool(found)

    def close(self) -> None:
        self.recovery.close()

    def _unless_failed(self, then: Then) -> None:
        """A write that failed has a message up, which closing the window would take away unread."""
        if not messages.has_message(self._context.window):
            self.when_saved(then)

    def _choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (SUFFIX, *SUFFIXES))
        filters = [tr("Tables and projects") + f" ({patterns})", *TABLE_FILTERS]
        choose_several(self._context, tr("Open"), filters, self.open_together)

    def _choose_folder(self, context: AppContext) -> None:
        choose_folder(context, tr("Open a folder of spectra or pictures"), self.open)

    def _open(self, path: Path, files: tuple[str, ...] | None = None, reader: Reader | None = None) -> None:
        context, arrive = self._context, self._asking_again()
        if not path.exists():
            recent.forget(context.settings, path)

        def show_project(loaded: Loaded) -> None:
            self._remember(path)
            context.session.open(
                loaded.project, loaded.result, path, stamp=loaded.stamp, models=loaded.models
            )
            if loaded.damage:
                messages.tell(
                    context.window,
                    sentences(loaded.damage, tr("The data and the settings are open, and are fitted again.")),
                )

        def show_table(project: Project) -> None:
            if not files:  # the list would open the whole folder
                self._remember(path)
            context.session.open(as_preferred(project, context.settings))

        def guess_roles(table: Table) -> None:
            context.runner.run(
                OPENING,
                tr("Opening"),
                lambda _: new_project(table),
                lambda got: arrive(lambda: show_table(got)),
            )

        if is_project(path):
            context.runner.run(
                OPENING, tr("Opening"), partial(load, path), lambda got: arrive(lambda: show_project(got))
            )
        else:
            open_table(context, path, ReadOptions(files=files), guess_roles, reader)

    def _remember(self, path: Path) -> None:
        recent.remember(self._context.settings, path)
        self._context.settings.setValue("files/folder", str(path.parent))

    def _asking_again(self) -> Callable[[Then], None]:
        """Reading takes time. Work done meanwhile is asked about before it is replaced."""
        context = self._context
        agreed = context.session.revision

        def arrive(then: Then) -> None:
            context.finish_typing()
            if context.session.revision is agreed and not context.runner.busy(WRITES, CHANGES):
                then()
            else:
                self.when_saved(then)

        return arrive

    def _recover_by_menu(self) -> None:
        if not self.offer_recovery():
            messages.tell(self._context.window, tr("There is no unsaved work to recover."))

    def _recover(self, copy: RecoveryCopy) -> None:
        context, arrive, origin = self._context, self._asking_again(), copy.origin()

        def show(project: Project) -> None:
            if not (copy.claim() and copy.path.exists()):
                messages.tell(context.window, tr("Another window has recovered or discarded this work."))
                return
            path = Path(origin.path) if origin.path else None
            self.recovery.adopt(copy)
            context.session.open(project, None, path, saved=False, stamp=origin.stamp)

        work = partial(load_project, copy.path)
        context.runner.run(OPENING, tr("Recovering"), work, lambda got: arrive(lambda: show(got[0])))

    def _discard(self, copy: RecoveryCopy) -> None:
        if copy.claim():
            copy.erase()
            copy.release()
        if not copy.path.exists():
            self.offer_recovery()
