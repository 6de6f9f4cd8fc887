"""The page on which every text of a figure can be edited or removed."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLineEdit, QListView, QWidget

from pcadesk.base.translation import tr
from pcadesk.figure.rich_text import as_typed
from pcadesk.figure.style.texts import TEXT_SETTINGS, other_texts, titles_of, typed_texts, typed_titles
from pcadesk.figure.style.wording import saved_as
from pcadesk.gui.documents.export.styling.draft import Draft
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.project.panel import changed

_TITLES = {"title": tr("&Title"), "x_label": tr("&Horizontal axis"), "y_label": tr("&Vertical axis")}
_TAGS = {"i": tr("Italic"), "sub": tr("Subscript"), "sup": tr("Superscript")}


class TextsPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._others, form = draft, other_texts(draft.own), QFormLayout(self)
        if draft.own.in_grey:
            self._others.append(draft.own.in_grey.caption)
        self.titles = {key: self._field() for key in _TITLES}
        self.wording = made(self._field(), enabled=bool(self._others))
        self.others = made(QListView(), accessibleName=tr("Other texts"), uniformItemSizes=True)
        self.others.setModel(QStringListModel(self._others, self))
        self.others.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.others.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.others.setCurrentIndex(self.others.model().index(0, 0))
        self.others.selectionModel().currentChanged.connect(self._show_wording)
        tip = tr("Select some letters in a field first.")
        self.tags = {tag: tool_button(words, partial(self._tag, tag), tip) for tag, words in _TAGS.items()}
        self.reset = tool_button(tr("Reset All"), self._reset)
        buttons = QHBoxLayout()
        for button in self.tags.values():
            buttons.addWidget(made(button, focusPolicy=Qt.FocusPolicy.NoFocus))
        buttons.addStretch()
        buttons.addWidget(self.reset)
        for key, words in _TITLES.items():
            form.addRow(words, self.titles[key])
            self.titles[key].textEdited.connect(partial(self._set_title, key))
        self.wording.textEdited.connect(self._set_wording)
        form.addRow(self.others)
        form.addRow(tr("Sho&w it as"), self.wording)
        form.addRow(buttons)
        self._show_texts()

    def _field(self) -> QLineEdit:
        return QLineEdit(clearButtonEnabled=True, placeholderText=tr("No text"))

    def _chosen(self) -> str:
        return self._others[self.others.currentIndex().row()] if self._others else ""

    def _show_texts(self) -> None:
        typed = typed_titles(self._draft.own, self._draft.view)
        for key, own in titles_of(self._draft.own).items():
            made(self.titles[key], text=typed.get(key, as_typed(own)), cursorPosition=0)
        self._show_wording()

    def _show_wording(self) -> None:
        own = self._chosen()
        typed = typed_texts(self._draft.view).get(saved_as(own), as_typed(own))
        made(self.wording, text=typed, cursorPosition=0)

    def _set_title(self, key: str, typed: str) -> None:
        own = titles_of(self._draft.own)[key]
        edit = (None, None) if typed == as_typed(own) else (typed, saved_as(own))
        self._draft.set(**dict(zip((key, f"{key}_was"), edit, strict=True)))

    def _set_wording(self, typed: str) -> None:
        own = self._chosen()
        edit = {saved_as(own): None if typed == as_typed(own) else typed}
        self._draft.set(texts=changed(typed_texts(self._draft.view), edit) or None)

    def _tag(self, tag: str) -> None:
        """Around the selected letters. With none, the cursor is left between the two tags."""
        if isinstance(edit := self.focusWidget(), QLineEdit):
            letters = edit.selectedText()
            edit.insert(f"<{tag}>{letters}</{tag}>")
            edit.cursorBackward(False, 0 if letters else len(f"</{tag}>"))

    def _reset(self) -> None:
        self._draft.set(**dict.fromkeys(TEXT_SETTINGS))
        self._show_texts()
