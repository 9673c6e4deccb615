"""The bar under the board: where the round stands, and what moves it along."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.actions import Forcible
from escarmouche.warhammer.fight.options import game_masters_turn
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.widgets.basics import action, button, label, row


class RoundBar(QWidget):
    """Its keys work on the `board`."""

    def __init__(
        self, board: QWidget, perform: Callable[[do.Action], object], play: Callable[[], object]
    ) -> None:
        super().__init__()
        self._perform = perform
        self._refused: Forcible | None = None

        def command(
            text: str, slot: Callable[[], object], glyph: str, keys: str, *, primary: bool = False
        ) -> QPushButton:
            def click() -> None:
                board.setFocus()  # or hiding the button would pass the focus to the next one
                slot()

            made = button(text, click, glyph, primary=primary)
            key = action(board, text, lambda: made.isVisible() and slot(), "", keys)
            made.setToolTip(key.toolTip())
            return made

        self.round, self.hint = label("", "heading"), label("", "small", wrap=True)
        self.next_round = command(
            tr("Next round"), lambda: perform(do.NextRound()), "play", "Space", primary=True
        )
        self.play = command(tr("Play the foes"), play, "robot-outline", "A", primary=True)
        self.stop = button(tr("Stop"), play, "stop", primary=True)
        self.stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Escape does the same
        self.end_round = command(
            tr("End the round"), lambda: perform(do.EndRound()), "skip-forward", "Shift+Space"
        )
        self.force = command(tr("Do it anyway"), self._force, "gavel", "Ctrl+Return")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(
            row(
                self.round,
                self.next_round,
                self.play,
                self.stop,
                self.force,
                (self.hint, 1),
                self.end_round,
                spacing=6,
            )
        )
        # So that the board keeps its size whatever comes and goes here.
        self.setFixedHeight(self.next_round.sizeHint().height() + 2)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(360)

    def show_state(self, state: State, *, is_ended: bool, is_playing: bool) -> None:
        phase = "" if state.phase is None else f" · {tr('Phase {phase}', phase=state.phase)}"
        self.round.setText(
            tr("Round {number}", number=state.round) + phase
            if state.round
            else tr("Exploring")
            if state.is_exploring
            else tr("Before the fight")
        )
        self.next_round.setVisible(state.phase is None and not (is_ended or state.is_exploring))
        self.end_round.setVisible(state.phase is not None and not is_ended)
        can_play = bool(game_masters_turn(state)) and not (state.is_decided or is_ended)
        self.play.setVisible(can_play and not is_playing)
        self.stop.setVisible(is_playing)
        self.offer_to_force(None)

    def offer_to_force(self, refused: Forcible | None) -> None:
        self._refused = refused
        self.force.setVisible(refused is not None)
        self.hint.setVisible(refused is None)

    def _force(self) -> None:
        if self._refused:
            self._perform(replace(self._refused, forced=True))
