"""Undo and redo within a dialog that stores each change as it is made."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import action


def allow_undo(
    dialog: QWidget, store: Store, scope: str | None, show: Callable[[], object]
) -> None:
    """Undo stops at what was done before the dialog opened."""
    before = store.history.next_undo(scope), store.history.next_redo(scope)

    def undo() -> None:
        if store.history.next_undo(scope) is not before[0]:
            store.undo(scope)
            show()

    def redo() -> None:
        if store.history.next_redo(scope) is not before[1]:
            store.redo(scope)
            show()

    action(dialog, tr("Undo"), undo, "", QKeySequence.StandardKey.Undo)
    action(dialog, tr("Redo"), redo, "", QKeySequence.StandardKey.Redo, "Ctrl+Y")
