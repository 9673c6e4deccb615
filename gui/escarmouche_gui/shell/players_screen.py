"""The players' screen, and the button that tells the game master what it shows."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.common.text import shortened
from escarmouche_gui.editing.stage import Stage
from escarmouche_gui.widgets.basics import action, column, literal
from escarmouche_gui.widgets.dialogs import asks_for_manual
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.picture_view import PictureView
from escarmouche_gui.widgets.systems import keys


class PlayersScreen(QWidget):
    manual_page = "evening"
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Players' screen"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.view: QWidget = PictureView()
        self.setLayout(layout := column(self.view))
        self._layout = layout
        chords = keys("F11", macos=["Ctrl+Meta+F"])
        full = action(self, tr("Full screen"), self._toggle_full_screen, "", *chords)
        full.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self.resize(960, 640)
        if others := [each for each in QGuiApplication.screens() if each != parent.screen()]:
            self.move(others[0].availableGeometry().center() - self.rect().center())

    def hold(self, view: QWidget) -> None:
        self.view.hide()
        self.view.deleteLater()
        self.view = view
        self._layout.addWidget(view)
        view.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not asks_for_manual(self, event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


class ScreenButton(QToolButton):
    """It is in sight for as long as the screen is open."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage = stage
        self.screen_window: PlayersScreen | None = None
        self.setAccessibleName(tr("Players' screen"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)
        stage.wanted.connect(self._open)
        stage.changed.connect(self._follow)

    def _open(self) -> None:
        if self.screen_window is None:
            self.screen_window = PlayersScreen(self.window())
            self.screen_window.closed.connect(self._put_away)
        self.screen_window.show()
        self.show()

    def _put_away(self) -> None:
        self._stage.clear()
        self.hide()

    def _follow(self) -> None:
        showing = self._stage.showing
        if self.screen_window:
            self.screen_window.hold(showing.view() if showing else PictureView())
        title = shortened(showing.title, 50) if showing else tr("nothing")
        self.setText(literal(labelled(tr("The players see"), title)))
        self.setIcon(icon("monitor-eye", "accent") if showing else icon("monitor-off"))

    def _fill_menu(self) -> None:
        menu, stage = self.menu(), self._stage
        menu.clear()
        for each in stage.recent:
            action(menu, shortened(each.title), partial(stage.show, each))
        menu.addSeparator()
        action(menu, tr("Show nothing"), stage.clear, "monitor-off")
        action(menu, tr("Close the players' screen"), self.close_screen)

    def close_screen(self) -> None:
        if self.screen_window:
            self.screen_window.close()
