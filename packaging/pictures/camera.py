"""Works the window by the names of its controls, and takes marked pictures of it."""

from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QTabBar, QWidget

from escarmouche_gui.shell.application import AppController
from pictures.markers import Marker, marked, save_small

W = TypeVar("W", bound=QWidget)


class Camera:
    def __init__(self, controller: AppController, folder: Path) -> None:
        self.controller, self.window, self._folder = controller, controller.window, folder

    @property
    def front(self) -> QWidget:
        return QApplication.activeModalWidget() or self.window

    def settle(self) -> None:
        if page := self.window.tabs.page:
            page.opening.finish()
        self.front.activateWindow()
        QTest.qWait(150)

    def in_view(self, kind: type[W]) -> list[W]:
        self.settle()
        return [each for each in self.front.findChildren(kind) if each.isVisible()]

    def named(self, kind: type[W], name: str) -> W:
        return next(each for each in self.in_view(kind) if each.accessibleName() == name)

    def button(self, text: str) -> QAbstractButton:
        shown = self.in_view(QAbstractButton)
        return next(each for each in shown if text in (each.text(), each.accessibleName()))

    def click(self, text: str) -> None:
        self.button(text).click()

    def type(self, box: QLineEdit, text: str, *, enter: bool = True) -> None:
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        if enter:
            QTest.keyClick(box, Qt.Key.Key_Return)

    def _tab(self, title: str) -> tuple[QTabBar, int]:
        bars = self.in_view(QTabBar)
        return next(
            (bar, at) for bar in bars for at in range(bar.count()) if bar.tabText(at) == title
        )

    def show_page(self, title: str) -> None:
        bar, at = self._tab(title)
        bar.setCurrentIndex(at)

    def area(self, widget: QWidget, part: QRect | None = None) -> QRect:
        self.settle()
        return (part or widget.rect()).translated(widget.mapTo(self.front, QPoint()))

    def button_area(self, text: str) -> QRect:
        return self.area(self.button(text))

    def tab_area(self, title: str) -> QRect:
        bar, at = self._tab(title)
        return self.area(bar, bar.tabRect(at))

    def take(self, name: str, *markers: Marker, height: int | None = None) -> None:
        """Of the dialog, or else of the open document: the library would only make it smaller."""
        self.settle()
        frame = self.area(self.window.tabs if self.front is self.window else self.front)
        frame.setHeight(height or frame.height())
        picture = self.front.grab(frame).toImage()
        placed = [
            Marker(each.step, each.area.translated(-frame.topLeft()), each.on_the_right)
            for each in markers
        ]
        save_small(marked(picture, placed), self._folder / f"{name}.png")
