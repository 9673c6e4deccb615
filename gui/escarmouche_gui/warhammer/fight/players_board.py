"""A fight or a map as the players may see it, for their screen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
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
from escarmouche_gui.widgets.basics import column, label


class PlayersBoard(QWidget):
    """It is given only what players know: no log, nothing hidden, no enemy's figure."""

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.timeline, self.board = label("", "title"), Timeline(), BoardView()
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.setDragMode(BoardView.DragMode.ScrollHandDrag)
        self.setLayout(column(self.heading, self.timeline, (self.board, 1), margin=10))

    def show_state(self, scene: Scene, state: State) -> None:
        state = players_state(state)
        self.heading.setText(tr("Round {number}", number=state.round))
        for each in (self.heading, self.timeline):
            each.setHidden(state.is_exploring)
        self.timeline.show_beats(beats_of(state, for_players=True))
        self.board.surroundings = 3 * state.is_exploring
        ground = players_ground(scene, state)
        self.board.show_tokens(tokens_of(state, for_players=True), ground)
        self.board.keep_all_in_sight()

    def flash(self, state: State, events: Sequence[Event]) -> None:
        names, outcomes = names_in_sight(state), outcomes_of(events, for_players=True)
        self.board.flash({names[key]: each for key, each in outcomes.items() if key in names})
