"""What threatens the user's work, above the window's contents, each with a way on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.settings import private_folder_warning
from escarmouche.common.text import shortened
from escarmouche.exchange.files import write_file
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import button, column, label, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.text_box import TextBox

_AFTER_THE_START_MS = 150


def _unsaved_summary(store: Store) -> str:
    *_, draft = store.unsaved.drafts.values()
    return tr(
        "What you typed in “{field}” of “{name}” is not stored. {reason}",
        field=draft.label,
        name=shortened(draft.document_name),
        reason=draft.fault.message,
    )


class UnsavedDialog(Dialog):
    """`then` runs once the text is in a file, or the user has given it up with `give_up`."""

    manual_page = "backups"

    def __init__(
        self, parent: QWidget, store: Store, give_up: str, then: Callable[[], object]
    ) -> None:
        super().__init__(parent, tr("A text is not stored"))
        self._unsaved = store.unsaved
        self.text = TextBox(store.unsaved.as_one_text(), read_only=True)
        self.text.setAccessibleName(tr("Text"))
        self.save = self.main_button(tr("Save it as a file…"), self._save, "content-save-outline")
        advice = tr("Save it on another disk, or copy it and paste it in another program.")
        self.lay_out(
            label(f"{_unsaved_summary(store)} {advice}", wrap=True),
            (self.text, 1),
            buttons=(
                button(give_up, self.accept),
                None,
                button(tr("Copy"), self._copy, "content-copy"),
                self.cancel_button(),
                self.save,
            ),
        )
        self.fit(680, 400)
        self.save.setFocus()
        self.accepted.connect(lambda: store.unsaved.forget(*store.unsaved.drafts))
        self.accepted.connect(then)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._unsaved.as_one_text())

    def _save(self) -> None:
        name, filters = f"{tr('Notes')}.txt", f"{tr('Text')} (*.txt)"
        if path := dialogs.ask_save_path(self, tr("Export"), name, filters):
            with refusing(self.save):
                write_file(path, self._unsaved.as_one_text().encode())
                self.accept()


class _Notice(QFrame):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.text = label(wrap=True)
        self.setLayout(row((self.text, 1), *buttons, margin=8))

    def show_text(self, text: object) -> None:
        self.text.setText(str(text or ""))
        self.setHidden(not text)


class Notices(QWidget):
    def __init__(self, store: Store, save_library: Callable[[], object]) -> None:
        super().__init__()
        self._store = store
        self._take_new = button(tr("Use the new file"), partial(self._recover, False))
        self.moved = _Notice(
            self._take_new,
            button(tr("Write my library there again"), partial(self._recover, True), primary=True),
        )
        self.unsaved = _Notice(
            button(tr("Keep it elsewhere…"), self._keep_elsewhere),
            button(tr("Try again"), store.retry_unsaved, primary=True),
        )
        self.private = _Notice(
            button(tr("Save the whole library as one file…"), save_library),
            button(tr("Close"), lambda: self.private.hide()),
        )
        self.pictures = _Notice(button(tr("Close"), lambda: self.pictures.hide()))
        self.setLayout(column(self.moved, self.unsaved, self.private, self.pictures, spacing=0))
        self.pictures.hide()
        QTimer.singleShot(_AFTER_THE_START_MS, self, self._look_for_lost_pictures)
        self.private.show_text(private_folder_warning(store.library.path))
        for signal in (store.refused, store.reloaded, store.changed, store.unsaved.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _look_for_lost_pictures(self) -> None:
        with suppress(InputError):  # a library that cannot be read says so elsewhere
            if lacking := self._store.library.lacking_pictures():
                from escarmouche.library.restoring import lost_pictures_text

                self.pictures.show_text(lost_pictures_text(lacking))

    def _refresh(self) -> None:
        fault = self._store.library.move_fault
        self.moved.show_text(
            fault and tr("{fault} No edit can be stored until you choose.", fault=fault)
        )
        self._take_new.setVisible(bool(fault and fault.is_replaced))
        self.unsaved.show_text(self._store.unsaved.drafts and _unsaved_summary(self._store))

    def _recover(self, keep_open_one: bool) -> None:
        with refusing(self.moved):
            if self._store.library.move_fault:
                self._store.library.recover_from_move(keep_open_one=keep_open_one)
            self._store.reload()
            self._store.announced.emit("")
            self._store.retry_unsaved()

    def _keep_elsewhere(self) -> None:
        if self._store.unsaved.drafts:
            UnsavedDialog(self, self._store, tr("Discard it"), lambda: None).open()
