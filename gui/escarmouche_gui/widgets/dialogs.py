"""Dialogs that report or ask."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from PySide6.QtCore import QEvent, QMimeData, QSize, QStandardPaths, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from escarmouche.common.language import tr
from escarmouche_gui.widgets.basics import Part, button, column, label, panel, row
from escarmouche_gui.widgets.callout import is_refusing, refusing
from escarmouche_gui.widgets.drops import copy_all_drops
from escarmouche_gui.widgets.small_screens import Scroller, room_for
from escarmouche_gui.widgets.systems import runs_on
from escarmouche_gui.widgets.text_box import TextBox
from escarmouche_gui.widgets.theme import dress

_last_folder: Path | None = None


def asks_for_manual(front: QWidget, event: QKeyEvent) -> bool:
    """The main window's shortcuts do not reach its dialogs and other windows, but F1 should."""
    window = front.parentWidget()
    while window and (outer := window.parentWidget()):
        window = outer
    for command in window.actions() if window and event.key() == Qt.Key.Key_F1 else ():
        if QKeySequence("F1") in command.shortcuts():
            command.trigger()
            return True
    return False


class Dialog(QDialog):
    """Opened with `open`, it deletes itself once closed, unless it is `reusable`."""

    # The page that F1 opens, if not that of the dialog or the document under it.
    manual_page = ""
    _buttons: QLayout | None = None
    _scrolls = False

    def __init__(self, parent: QWidget | None, title: str, *, reusable: bool = False) -> None:
        super().__init__(parent if reusable else parent and parent.window())
        self._cancel: QPushButton | None = None
        if parent is None:
            dress(self)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, not reusable)

    def explained_in(self, manual_page: str) -> Self:
        self.manual_page = manual_page
        return self

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        copy_all_drops(self)
        if isinstance(first := self.focusWidget() or self._first_control(), QLineEdit):
            first.selectAll()  # so that typing replaces the default

    def _first_control(self) -> QWidget | None:
        """The one that Qt will give the focus to, once the dialog is active."""
        each = self.nextInFocusChain()
        while each and each is not self:
            if (
                each.isVisible()
                and each.isEnabled()
                and each.focusPolicy() & Qt.FocusPolicy.TabFocus
            ):
                return each
            each = each.nextInFocusChain()
        return None

    def open_alone(self) -> None:
        """The same as `open`, for one that may have no parent to keep it alive."""
        if self.parentWidget():
            self.open()
        else:
            self.exec()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not asks_for_manual(self, event):
            super().keyPressEvent(event)

    def fit(self, width: int, height: int) -> None:
        """That size, or what the screen has."""
        self.resize(QSize(width, height).boundedTo(room_for(self)))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._keep_on_screen()
        return super().event(event)

    def _keep_on_screen(self) -> None:
        """One that needs more than the screen has scrolls, above buttons that stay in sight."""
        room, layout = room_for(self), self.layout()
        least = self.minimumSizeHint()
        if layout and not self._scrolls and least.boundedTo(room) != least:
            self._scrolls, focus = True, self.focusWidget()
            fixed = [self._buttons] if self._buttons else []
            for each in fixed:
                layout.removeItem(each)
                each.setParent(None)
            layout.setContentsMargins(0, 0, 0, 0)
            body = Scroller(panel(layout))
            self.setLayout(column((body, 1), *fixed, margin=10))
            body.show()
            self.setMinimumSize(0, 0)
            self.resize(self.size().expandedTo(least + QSize(12, 12)))
            if focus:
                focus.setFocus()
        if self.size().boundedTo(room) != self.size() and not self.isMaximized():
            self.resize(self.size().boundedTo(room))

    def lay_out(self, *parts: Part, buttons: Sequence[Part]) -> None:
        heading = label(self.windowTitle(), "title", wrap=True)
        if runs_on("windows"):  # where Cancel comes last
            buttons = sorted(buttons, key=lambda each: each is not None and each is self._cancel)
        self._buttons = row(*buttons)
        self.setLayout(column(heading, *parts, self._buttons, spacing=10, margin=16))

    def main_button(self, text: str, slot: Callable[[], object], glyph: str = "") -> QPushButton:
        """It does nothing if leaving a field for it has just had that field refused."""
        made = button(text, lambda: is_refusing(self) or slot(), glyph, primary=True)
        made.setDefault(True)
        return made

    def cancel_button(self) -> QPushButton:
        self._cancel = button(tr("Cancel"), self.reject)
        return self._cancel


class Report(Dialog):
    """A summary over details that can be scrolled and copied."""

    def __init__(
        self, parent: QWidget | None, title: str, summary: str, details: Sequence[object]
    ) -> None:
        super().__init__(parent, title)
        self.summary = label(summary, wrap=True)
        self.details = TextBox("\n\n".join(map(str, details)), read_only=True)
        self.details.setAccessibleName(tr("Details"))
        close = self.main_button(tr("Close"), self.accept)
        self.lay_out(self.summary, (self.details, 1), buttons=(None, close))
        self.resize(620, 260 if len(details) < 2 else 420)
        close.setFocus()


class Question(Dialog):
    def __init__(
        self, parent: QWidget, title: str, text: str, yes: str, then: Callable[[], object]
    ) -> None:
        super().__init__(parent, title)
        self.text = label(text, wrap=True)
        cancel = self.cancel_button()
        cancel.setDefault(True)
        self.lay_out(self.text, buttons=(None, cancel, button(yes, self.accept, primary=True)))
        self.setMinimumWidth(460)
        self.accepted.connect(then)


def ask_text(
    parent: QWidget,
    title: str,
    prompt: str,
    verb: str,
    take: Callable[[str], object],
    *,
    height: int = 460,
) -> None:
    """`take` may raise an InputError, and the dialog then stays."""
    dialog, box = Dialog(parent, title), TextBox()
    box.setAccessibleName(tr("Text"))

    def accept() -> None:
        with refusing(box):
            take(box.toPlainText())
            dialog.accept()

    buttons = (None, dialog.cancel_button(), dialog.main_button(verb, accept))
    dialog.lay_out(label(prompt, "muted", wrap=True), (box, 1), buttons=buttons)
    dialog.fit(520, height)
    dialog.open()
    box.setFocus()


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _start_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return _last_folder or (Path(documents) if Path(documents).is_dir() else Path.home())


def _remembered(names: list[str]) -> list[Path]:
    global _last_folder
    paths = [Path(name) for name in names if name]
    _last_folder = paths[0].parent if paths else _last_folder
    return paths


def _file_dialog(parent: QWidget, title: str, filters: str = "") -> QFileDialog:
    dialog = QFileDialog(parent, title, str(_start_folder()), filters)
    # Qt's own French catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("File type:"))
    return dialog


def _chosen_in(dialog: QFileDialog) -> list[Path]:
    names = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return _remembered(names)


def ask_files(parent: QWidget, title: str, filters: str) -> list[Path]:
    dialog = _file_dialog(parent, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen_in(dialog)


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_chosen_in(dialog)), None)


def ask_save_path(parent: QWidget, title: str, name: str, filters: str) -> Path | None:
    dialog = _file_dialog(parent, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    return next(iter(_chosen_in(dialog)), None)
