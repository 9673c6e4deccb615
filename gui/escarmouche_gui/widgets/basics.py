"""Labels, buttons, cards and layouts in the house style. Users' text stays plain text in all."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.systems import Keys

Box = TypeVar("Box", bound=QBoxLayout)
# A widget or layout, the same with its stretch, or None for a spring.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def tip(text: str) -> str:
    """A tooltip that shows the text as it is, where Qt would guess at markup."""
    if not text:
        return ""
    wrapping = "pre" if max(map(len, text.splitlines())) < 70 else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{html.escape(text)}</p>'


def literal(text: str) -> str:
    """Text for a tab, menu or button, where & would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().polish(widget)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))  # for its new padding


def label(text: str = "", look: str = "", *, wrap: bool = False, centred: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # so that one long word cannot widen the window
    if centred:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def _after_typing(slot: Callable[[], object]) -> Callable[[], None]:
    """Tool buttons and shortcuts take no focus, so what is being typed would miss the gesture."""

    def run() -> None:
        finish_typing()
        slot()

    return run


def button(
    text: str, slot: Callable[[], object] | None = None, glyph: str = "", *, primary: bool = False
) -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    if primary:
        made.setProperty("look", "primary")
    if glyph:
        made.setIcon(icon(glyph, "white" if primary else "muted"))
    if slot:
        made.clicked.connect(_after_typing(slot))
    return made


def action(
    owner: QWidget, text: str, slot: Callable[[], object], glyph: str = "", *keys: Keys
) -> QAction:
    """An action whose keys work while the focus is within `owner`."""
    made = QAction(literal(text), owner)
    made.setMenuRole(QAction.MenuRole.NoRole)  # else macOS moves it by guessing from its text
    if glyph:
        made.setIcon(icon(glyph))
    standard = QKeySequence.StandardKey
    sequences = [
        sequence
        for key in keys
        for sequence in (
            QKeySequence.keyBindings(key) if isinstance(key, standard) else [QKeySequence(key)]
        )
    ]
    made.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
    if not owner.inherits("QMainWindow"):
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip(tip(f"{text} ({shown})" if shown else text))
    made.triggered.connect(_after_typing(slot))
    owner.addAction(made)
    return made


def tool(command: QAction, *, named: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(command)
    made.setIconSize(QSize(16, 16))
    made.setAccessibleName(command.text())
    if named:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def _filled(layout: Box, parts: tuple[Part, ...], spacing: int, margin: int) -> Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def card(*parts: Part, title: str = "", spacing: int = 6, margin: int = 10) -> QFrame:
    made = QFrame()
    made.setObjectName("card")
    heading = (label(title, "heading"),) if title else ()
    made.setLayout(column(*heading, *parts, spacing=spacing, margin=margin))
    return made


class _FitWhenShown(QScrollArea):
    """Or its texts would be wrapped anew each time that an ancestor joins a layout."""

    def showEvent(self, event: QShowEvent) -> None:
        self.setWidgetResizable(True)
        super().showEvent(event)


def scrolling(content: QWidget) -> QScrollArea:
    made = _FitWhenShown()
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(content)
    content.setAutoFillBackground(False)
    return made


def splitter(*panes: tuple[QWidget, int], grows: int, vertical: bool = False) -> QSplitter:
    """Panes with their starting sizes. The one at `grows` takes any spare room."""
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(8)
    for pane, _ in panes:
        made.addWidget(pane)
    made.setStretchFactor(grows, 1)
    made.setSizes([size for _, size in panes])
    return made


def menu_button(text: str, fill: Callable[[QMenu], object], glyph: str = "") -> QPushButton:
    """Its menu is filled anew each time that it opens."""
    made = button(text, None, glyph)
    made.setMenu(menu := QMenu(made))

    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return made


def ticked_action(menu: QMenu, text: str, is_on: bool, switch: Callable[[bool], object]) -> QAction:
    made = action(menu, text, lambda: switch(not is_on))
    made.setCheckable(True)
    made.setChecked(is_on)
    return made
