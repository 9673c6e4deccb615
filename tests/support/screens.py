"""What every window and dialog must do: fit a small screen, and serve keyboards and readers."""

from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QToolButton,
    QWidget,
)

from escarmouche_gui.widgets.small_screens import Scroller

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsView,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
)
OWNERS = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


def controls(window):
    """Without the parts that Qt builds inside a control."""
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and isinstance(each, CONTROLS)
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), OWNERS)
        and each.window() is window
    ]


def name_of(control):
    return control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())


def is_reached_by_keys(control):
    """By Tab, by the arrows within its group, or through the command that it shows."""
    group = control.group() if isinstance(control, QAbstractButton) else None
    kin = group.buttons() if group else [control]
    if any(each.focusPolicy() & Qt.FocusPolicy.TabFocus for each in kin):
        return True
    return isinstance(control, QToolButton) and control.defaultAction() is not None


def skipped_by_tab(window):
    wanted = {
        each
        for each in controls(window)
        if each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    reached = set()
    for _ in range(2 * len(wanted) + 20):
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        reached.add(window.focusWidget())
    return [f"Tab skips {name_of(each)}" for each in wanted - reached]


def shared_keys(window):
    """Qt runs neither of two commands that answer to one key in the same place."""
    everywhere = Qt.ShortcutContext.WindowShortcut
    bound = [
        (window if command.shortcutContext() == everywhere else owner, command)
        for owner in (window, *window.findChildren(QWidget))
        if owner.isVisible() and owner.window() is window
        for command in owner.actions()
        if command.shortcuts()
    ]
    return [
        f"{keys.toString()} is both {first.text()} and {second.text()}"
        for (here, first), (there, second) in combinations(bound, 2)
        if first is not second and (here.isAncestorOf(there) or there.isAncestorOf(here))
        for keys in first.shortcuts()
        if not keys.isEmpty() and keys in second.shortcuts()
    ]


def faults(window, screen):
    found = shared_keys(window)
    found += [f"{each!r} has no name" for each in controls(window) if not name_of(each)]
    found += [
        f"{name_of(each)} is out of the keyboard's reach"
        for each in controls(window)
        if not is_reached_by_keys(each)
    ]
    least = window.minimumSizeHint().expandedTo(window.size())
    if least.width() > screen.width() or least.height() > screen.height() - 38:
        found.append(f"{window.windowTitle()} needs {least.width()} × {least.height()}")
    for each in window.findChildren(Scroller):
        bars = (each.horizontalScrollBar(), each.verticalScrollBar())
        if screen.width() >= 1366 and each.isVisible() and any(bar.maximum() for bar in bars):
            found.append(f"{window.windowTitle()} scrolls, though the screen is not small")
    return found
