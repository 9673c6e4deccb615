"""The figures that a fight needs at a glance: one fighter's, and everybody's wounds and states."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.locations import ALL_LOCATIONS
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.terms import LOCATIONS, SCORES
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.warhammer.fight.board_scene import side_numbers, state_words
from escarmouche_gui.widgets.basics import label, tip

_SHOWN: tuple[Score, ...] = ("m", "ws", "bs", "s", "t", "i", "a")


class FigureStrip(QWidget):
    """WS and BS are those of the weapon in hand. Each figure explains itself on hover."""

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 0, 0)
        grid.setSpacing(0)
        titles = {str(key): SCORES[key] for key in _SHOWN} | {"armour": tr("Armour")}
        self.figures = {key: label("", "figure", centred=True) for key in titles}
        for place, (key, title) in enumerate(titles.items()):
            grid.addWidget(label(title, "caption", centred=True), 0, place)
            grid.addWidget(self.figures[key], 1, place)

    def show_fighter(self, state: State, fighter: Combatant) -> None:
        sheet, item = fighter.sheet, fighter.item
        used = item and ("bs" if item.missile else "ws")
        for key in _SHOWN:
            (_, value), (_, loss) = fighter.skill_with(
                fighter.weapon if key == used else None, key, state.now
            )
            lines = [
                sheet.scores[key].explanation,
                *([tr("Untrained with this weapon.")] if loss else []),
            ]
            self._show(key, str(value + loss), lines)
        points = sorted({each.points + bool(each.leather) for each in sheet.armour.values()})
        places = [labelled(LOCATIONS[at], sheet.armour[at].notation) for at in ALL_LOCATIONS]
        self._show("armour", f"{points[0]}–{points[-1]}" if points[1:] else str(points[0]), places)

    def _show(self, key: str, text: str, lines: list[str]) -> None:
        self.figures[key].setText(text)
        self.figures[key].setToolTip(tip("\n".join(lines)))


class _Line(NamedTuple):
    label: str
    side: int
    wounds: int
    full: int
    words: str
    is_up: bool


class Roster(Table):
    """A click on a line picks that fighter."""

    def __init__(self, pick: Callable[[str], object]) -> None:
        columns: list[Field[_Line]] = [
            Field(
                tr("Name"),
                lambda each: each.label,
                side=lambda each: each.side,
                tone=lambda each: "text" if each.is_up else "muted",
            ),
            Field(
                SCORES["w"],
                lambda each: f"{each.wounds} / {each.full}",
                width=62,
                centred=True,
                bold=True,
                meter=lambda each: max(0, each.wounds) / max(1, each.full),
            ),
            Field(tr("State"), lambda each: each.words),
        ]
        rows = RowsModel(None, columns, identity=lambda each: each.label)
        super().__init__(rows, tr("Everyone"), headed=False)
        for signal in (self.clicked, self.chosen):
            signal.connect(lambda *_: [pick(each.label) for each in self.selection.values])

    def show_state(self, state: State) -> None:
        sides = side_numbers(state)
        lines = (
            _Line(
                each.label,
                sides[each.stance.side],
                each.wounds,
                each.sheet["w"],
                ", ".join(state_words(state, each)),
                each.is_fighting,
            )
            for each in state.fighters.values()
        )
        self.rows.set_rows(sorted(lines, key=lambda each: each.side))
