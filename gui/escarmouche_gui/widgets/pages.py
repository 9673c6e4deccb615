"""Tabs within an editor."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from escarmouche_gui.widgets.basics import column, literal
from escarmouche_gui.widgets.steps import NEXT_TURN_MS


class Pages(QTabWidget):
    """Each page is built when first shown, so that a document opens quickly."""

    def __init__(
        self, builders: Mapping[str, Callable[[], QWidget]], *, padded: bool = True
    ) -> None:
        super().__init__()
        self._padded = padded
        self._builders = list(builders.values())
        self.titles = list(builders)
        self._built: dict[int, QWidget] = {}
        self.currentChanged.connect(self._build)
        for title in builders:
            self.addTab(QWidget(), literal(title))

    @property
    def page(self) -> QWidget:
        return self._built[self.currentIndex()]

    @property
    def title(self) -> str:
        return self.titles[self.currentIndex()]

    def show_page(self, title: str) -> QWidget:
        self.setCurrentIndex(self.titles.index(title))
        return self.page

    def _build(self, index: int) -> None:
        if index not in self._built and (holder := self.widget(index)):
            self._built[index] = self._builders[index]()
            layout = column(self._built[index])
            if self._padded:
                layout.setContentsMargins(2, 8, 2, 0)
            holder.setLayout(layout)
            if self.isVisible():  # building and painting together would hold the window too long
                holder.setUpdatesEnabled(False)
                QTimer.singleShot(NEXT_TURN_MS, holder, partial(holder.setUpdatesEnabled, True))


def is_behind(page: QWidget) -> bool:
    """Whether another page of its tabs is the current one."""
    return (holder := page.parentWidget()) is not None and holder.isHidden()
