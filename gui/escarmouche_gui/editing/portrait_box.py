"""A sheet's portrait, over the buttons to choose and remove it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.portraits import portrait_from
from escarmouche.exchange.files import blaming, read_bytes
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.stage import Showing
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, column, row, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.picture_view import PictureView
from escarmouche_gui.widgets.portrait import Portrait
from escarmouche_gui.widgets.waiting import in_background


class PortraitBox(QWidget):
    def __init__(self, editor: Editor[Any]) -> None:
        super().__init__()
        self._editor = editor
        self.portrait = Portrait(140)
        self._remove = action(
            self, tr("Remove the portrait"), partial(self._set_portrait, b""), "trash-can-outline"
        )
        self._display = action(
            self, tr("Show the portrait to the players"), self._display_it, "monitor-eye"
        )
        choose = button(tr("Portrait…"), self._choose)
        buttons = row(choose, tool(self._display), tool(self._remove), spacing=0)
        self.setLayout(column(self.portrait, buttons))
        self.setFixedWidth(140)
        editor.watch(self._show)

    def _show(self, sheet: Any) -> None:
        self.portrait.show_picture(sheet.portrait)
        for each in (self._remove, self._display):
            each.setEnabled(bool(sheet.portrait))

    def _display_it(self) -> None:
        """Without his name."""
        sheet, key = self._editor.document, f"portrait {self._editor.document_id}"
        title = labelled(tr("Portrait"), sheet.name)
        self._editor.store.stage.show(Showing(key, title, partial(PictureView, sheet.portrait)))

    def _choose(self) -> None:
        patterns = "*.png *.jpg *.jpeg *.webp *.gif *.bmp *.tif *.tiff"
        filters = f"{tr('Pictures')} ({patterns});;{tr('All files')} (*)"
        if not (paths := dialogs.ask_files(self, tr("Portrait"), filters)):
            return
        with refusing(self.portrait), blaming(paths[0]):
            picture = in_background(
                self, tr("Reading the files…"), lambda: portrait_from(read_bytes(paths[0]))
            )
            if picture:
                self._set_portrait(picture)

    def _set_portrait(self, picture: bytes) -> None:
        self._editor.attempt(
            Message("Edit “{field}”", field=tr("Portrait")), self._editor.changed(portrait=picture)
        )
