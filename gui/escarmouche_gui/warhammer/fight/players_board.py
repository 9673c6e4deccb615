"""The fight as the players may see it, for a second screen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.fight.encounter import Scene
from escarmouche.warhammer.fight.events import Event
from escarmouche.warhammer.fight.log.players_view import names_in_sight, players_state
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.board.timeline import Timeline
from escarmouche_gui.board.view import BoardView
from escarmouche_gui.warhammer.fight.board_scene import (
    beats_of,
    outcomes_of,
    players_ground,
    tokens_of,
)
from escarmouche_gui.widgets.basics import action, column, label
from escarmouche_gui.widgets.dialogs import asks_for_manual
from escarmouche_gui.widgets.systems import keys


class PlayersWindow(QWidget):
    """It is given only what players know: no log, nothing hidden, no enemy's figure."""

    manual_page = "warhammer-fights"

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Players' window"))
        self.heading, self.timeline, self.board = label("", "title"), Timeline(), BoardView()
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.setDragMode(BoardView.DragMode.ScrollHandDrag)
        self.setLayout(column(self.heading, self.timeline, (self.board, 1), margin=10))
        full = action(
            self,
            tr("Full screen"),
            self._toggle_full_screen,
            "",
            *keys("F11", macos=["Ctrl+Meta+F"]),
        )
        full.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self.resize(960, 640)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not asks_for_manual(self, event):
            super().keyPressEvent(event)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def show_state(self, scene: Scene, state: State) -> None:
        state = players_state(state)
        self.heading.setText(tr("Round {number}", number=state.round))
        self.timeline.show_beats(beats_of(state, for_players=True))
        ground = players_ground(scene, state)
        self.board.show_tokens(tokens_of(state, for_players=True), ground)
        self.board.keep_all_in_sight()

    def flash(self, state: State, events: Sequence[Event]) -> None:
        names, outcomes = names_in_sight(state), outcomes_of(events, for_players=True)
        self.board.flash({names[key]: each for key, each in outcomes.items() if key in names})
