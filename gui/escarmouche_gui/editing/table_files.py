"""The button that takes a table to a spreadsheet."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QPushButton

from escarmouche.common.language import tr
from escarmouche.exchange.files import safe_stem
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button
from escarmouche_gui.widgets.callout import refusing

if TYPE_CHECKING:
    from escarmouche.exchange.spreadsheets.writing import Grid


def add_table_exports(
    menu: QMenu,
    owner: QPushButton,
    store: Store,
    name: Callable[[], str],
    grid: Callable[[], "Grid"],
) -> None:
    def export(suffix: str) -> None:
        from escarmouche.exchange.spreadsheets.writing import write_table

        file, filters = f"{safe_stem(name())}.{suffix}", f"{suffix.upper()} (*.{suffix})"
        with refusing(owner):
            if path := dialogs.ask_save_path(owner, tr("Export"), file, filters):
                write_table(path, grid())
                store.announced.emit(tr("Written: {path}", path=path))

    action(menu, tr("Export to xlsx…"), partial(export, "xlsx"), "file-excel-outline")
    action(menu, tr("Export to CSV…"), partial(export, "csv"), "file-delimited-outline")


def data_button(
    store: Store, name: Callable[[], str], grid: Callable[[], "Grid"], faction: str = ""
) -> QPushButton:
    made = button(tr("Data"), None, "swap-vertical")
    menu = QMenu(made)
    for text, glyph, is_paste in (
        (tr("Update from a file…"), "tray-arrow-down", False),
        (tr("Update from the clipboard…"), "content-paste", True),
    ):
        action(menu, text, partial(store.import_requested.emit, faction, is_paste), glyph)
    menu.addSeparator()
    add_table_exports(menu, made, store, name, grid)
    made.setMenu(menu)
    return made
