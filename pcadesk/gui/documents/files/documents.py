"""Opens, saves and closes, and never lets unsaved work go without asking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from pcadesk.base.progress import Progress
from pcadesk.base.words import shortened
from pcadesk.data.table import Table
from pcadesk.formats.read import SUFFIXES
from pcadesk.gui.app.context import CHANGES, AppContext, Command, always
from pcadesk.gui.documents.choosing import TABLE_FILTERS, choose_existing, choose_output, document_name
from pcadesk.gui.documents.files import recent
from pcadesk.gui.documents.files.loading import Loaded, load, model_of, stamp_of
from pcadesk.gui.documents.files.recovery import Copy, Recovery
from pcadesk.gui.documents.importing.opening import OPENING, open_table
from pcadesk.gui.documents.writing import WRITES, lane_of, write
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.text import unmnemonic
from pcadesk.project.archive.file import SUFFIX, is_project, load_project, save_project
from pcadesk.project.changes.assignments import new_project
from pcadesk.project.project import Project

_Key = QKeySequence.StandardKey
Then = Callable[[], object]


class Documents:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._stamps: dict[Path, str] = {}  # each project file as this window last knew it
        self.recovery = Recovery(context, self._stamps)
        self.commands = (
            Command(
                "open", "&Open…", lambda _: self._choose(), always, _Key.Open, "Open a table or a project"
            ),
            Command("save", "&Save", lambda _: self.save(), shortcut=_Key.Save, tip="Save the project"),
            Command("save_as", "Save &As…", lambda _: self.save_as(), shortcut="Ctrl+Shift+S"),
            Command("close", "&Close", lambda _: self.when_saved(context.session.close), shortcut=_Key.Close),
            Command("recover", "Reco&ver Unsaved Work…", lambda _: self._recover_by_menu(), always),
        )

    def open(self, path: Path) -> None:
        """A table or a project. If it cannot be read, what is open stays."""
        self.when_saved(partial(self._open, Path(path).absolute()))

    def when_saved(self, then: Then) -> None:
        """Calls `then` once files being written are whole, and unsaved work is saved or given up."""
        context = self._context
        if context.runner.busy(WRITES, CHANGES):
            context.say("Finishing the work in progress…")
            context.runner.after((WRITES, CHANGES), partial(self._unless_failed, then))
        elif context.session.modified:
            answers = {"Save": lambda: self.save(lambda: self.when_saved(then)), "Discard": then}
            messages.ask(
                context.window, f"“{document_name(context)}” has changes that are not saved.", answers
            )
        else:
            then()

    def save(self, then: Then = lambda: None) -> None:
        path = self._context.session.path
        if path is None:
            self.save_as(then)
        else:
            self._save_to(path, then)

    def save_as(self, then: Then = lambda: None) -> None:
        kinds = {"pcadesk project": SUFFIX}
        choose_output(self._context, "Save the project", "", kinds, lambda path, _: self._save_to(path, then))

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
        clear = menu.addAction("Clear the List")
        clear.setEnabled(bool(self.recent()))
        clear.triggered.connect(lambda: recent.store(self._context.settings, []))

    def offer_recovery(self) -> bool:
        """Offers the newest work that a crash left behind, and tells whether there was any."""
        found = self.recovery.abandoned()
        if found:
            copy, time = found[0]

            question = (
                f"pcadesk stopped while “{copy.origin().name}” had unsaved changes. "
                f"A copy was kept on {time.day} {time:%B at %H:%M}."
            )
            if len(found) > 1:
                question += " Older work is kept too: see “Recover Unsaved Work” in the File menu."
            answers = {
                "Recover": lambda: self.when_saved(lambda: self._recover(copy)),
                "Discard": lambda: self._discard(copy),
            }
            messages.ask(self._context.window, question, answers)
        return bool(found)

    def close(self) -> None:
        self.recovery.close()

    def _unless_failed(self, then: Then) -> None:
        """A write that failed has a message up, which closing the window would take away unread."""
        if not any(box.isVisible() for box in self._context.window.findChildren(QMessageBox)):
            self.when_saved(then)

    def _choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (SUFFIX, *SUFFIXES))
        choose_existing(
            self._context, "Open", [f"Tables and projects ({patterns})", *TABLE_FILTERS], self.open
        )

    def _open(self, path: Path) -> None:
        context, arrive = self._context, self._guard()
        if not path.exists():
            recent.forget(context.settings, path)

        def show_project(loaded: Loaded) -> None:
            self._stamps[path] = loaded.stamp
            self._remember(path)
            context.session.open(loaded.project, loaded.result, path)
            if loaded.damage:
                messages.tell(
                    context.window,
                    f"{loaded.damage} The data and the settings are open, and are fitted again.",
                )

        def show_table(project: Project) -> None:
            self._remember(path)
            context.session.open(project)

        def guess_roles(table: Table) -> None:
            context.runner.run(
                OPENING, "Opening", lambda _: new_project(table), lambda got: arrive(lambda: show_table(got))
            )

        if is_project(path):
            context.runner.run(
                OPENING, "Opening", partial(load, path), lambda got: arrive(lambda: show_project(got))
            )
        else:
            open_table(context, path, then=guess_roles)

    def _remember(self, path: Path) -> None:
        recent.remember(self._context.settings, path)
        self._context.settings.setValue("files/folder", str(path.parent))

    def _guard(self) -> Callable[[Then], None]:
        """Reading takes time. Work done meanwhile is asked about before it is replaced."""
        session = self._context.session
        agreed = session.is_open and session.project

        def arrive(then: Then) -> None:
            if (session.is_open and session.project) is agreed:
                then()
            else:
                self.when_saved(then)

        return arrive

    def _save_to(self, path: Path, then: Then) -> None:
        context, history = self._context, self._context.session.history

        def check() -> None:
            if context.session.history is not history:
                return
            if path == context.session.path and stamp_of(path) not in ("", self._stamps.get(path)):
                question = (
                    f"“{path.name}” has changed on disk since you opened it. Saving would lose those changes."
                )
                answers = {"Save As…": lambda: self.save_as(then), "Replace": lambda: self._write(path, then)}
                messages.ask(context.window, question, answers)
            else:
                self._write(path, then)

        context.runner.after((lane_of(path), CHANGES), check)

    def _write(self, path: Path, then: Then) -> None:
        context, session = self._context, self._context.session
        project, result, history = session.project, session.current, session.history

        def work(progress: Progress) -> None:
            save_project(path, project, model_of(result), progress)
            self._stamps[path] = stamp_of(path)  # here, since a Cancel that comes too late drops `done`

        def done(_: None) -> None:
            recent.remember(context.settings, path)
            context.say(f"Saved “{path.name}”.")
            if session.history is history:
                session.mark_saved(project, path)
                then()

        write(context, "Saving", path, work, done)

    def _recover_by_menu(self) -> None:
        if not self.offer_recovery():
            messages.tell(self._context.window, "There is no unsaved work to recover.")

    def _recover(self, copy: Copy) -> None:
        context, arrive, origin = self._context, self._guard(), copy.origin()

        def show(project: Project) -> None:
            if not (copy.claim() and copy.path.exists()):
                messages.tell(context.window, "Another window has recovered or discarded this work.")
                return
            path = Path(origin.path) if origin.path else None
            if path:
                self._stamps[path] = origin.stamp
            self.recovery.adopt(copy, project)
            context.session.open(project, None, path, saved=False)

        work = partial(load_project, copy.path)
        context.runner.run(OPENING, "Recovering", work, lambda got: arrive(lambda: show(got[0])))

    def _discard(self, copy: Copy) -> None:
        if copy.claim():
            copy.erase()
            copy.release()
        if not copy.path.exists():
            self.offer_recovery()
