"""What the players' screen shows. Editors put things on it, and the window displays them."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

_MOST_RECENT = 8


class Showing(NamedTuple):
    """`title` is for the game master alone. What `view` makes holds nothing private."""

    key: str
    title: str
    view: Callable[[], QWidget]


class Stage(QObject):
    changed = Signal()
    # The game master has asked for it, so the screen must open if it is closed.
    wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.showing: Showing | None = None
        self.recent: list[Showing] = []

    def show(self, showing: Showing | None) -> None:
        if showing:
            others = (each for each in self.recent if each.key != showing.key)
            self.recent = [showing, *others][:_MOST_RECENT]
        self.showing = showing
        self.wanted.emit()
        self.changed.emit()

    def holds(self, key: str) -> bool:
        return self.showing is not None and self.showing.key == key

    def clear(self) -> None:
        self.showing = None
        self.changed.emit()

    def withdraw(self, key: str) -> None:
        """It can no longer be shown."""
        self.recent = [each for each in self.recent if each.key != key]
        if self.holds(key):
            self.clear()
