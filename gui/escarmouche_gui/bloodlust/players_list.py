"""A Bloodlust fight on the players' screen."""

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust.players_view import fighters_seen, moment_seen
from escarmouche.bloodlust.state import State
from escarmouche_gui.widgets.basics import column, label, panel, row, scrolling


class PlayersList(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.heading, self.names, self.states = label("", "title"), label(), label("", "muted")
        for each in (self.names, self.states):
            each.setStyleSheet("font-size: 28px")
        lists = panel(column(row(self.names, (self.states, 1), spacing=40), None))
        self.setLayout(column(self.heading, (scrolling(lists), 1), margin=30, spacing=20))
        self.show_state(state)

    def show_state(self, state: State) -> None:
        seen = list(fighters_seen(state))
        self.heading.setText(moment_seen(state))
        self.names.setText("\n".join(name for name, _ in seen))
        self.states.setText("\n".join(told or " " for _, told in seen))
