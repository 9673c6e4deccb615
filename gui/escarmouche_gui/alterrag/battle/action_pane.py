"""The buttons of a phase for the selected unit, under what they will do or why they cannot."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QGridLayout, QPushButton, QTabBar, QWidget

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.guidance import cautions
from escarmouche.alterrag.play.open_actions import AIMED, Selection, offers
from escarmouche.alterrag.play.record import ENGINE
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import PHASES, REMINDERS
from escarmouche.common.chronicle import foreseen
from escarmouche.common.language import tr
from escarmouche.reports.alterrag.forces import melee_text
from escarmouche_gui.alterrag.battle.action_fields import fields
from escarmouche_gui.editing.form import Form
from escarmouche_gui.widgets.basics import (
    action,
    button,
    column,
    label,
    literal,
    panel,
    row,
    scrolling,
    set_look,
    tool,
)
from escarmouche_gui.widgets.callout import is_refusing, refusing

PAGES: tuple[ev.Phase, ...] = get_args(ev.Phase)
_ABREAST = 3
_REMINDED = {
    "tactics": "tactics",
    "moves": "test",
    "shots": "shot",
    "melees": "dice",
    "morale": "melee",
}


class ActionPane(QWidget):
    """Its page follows the battle's phase, and any other can be opened."""

    def __init__(
        self, carry_out: Callable[[ev.Action], object], swap: Callable[[], object]
    ) -> None:
        super().__init__()
        self._carry_out = carry_out
        self.selection: Selection | None = None
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        for page in PAGES:
            self.tabs.addTab(PHASES[page])
        self.who = label("", "caption", wrap=True)
        self._swap = tool(
            action(self, tr("Swap the unit and its target"), swap, "swap-horizontal"), named=True
        )
        self.form = Form(self._show, fields())
        self.forecast, self.warning = label("", "small", wrap=True), label("", "warning", wrap=True)
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._buttons: list[QPushButton] = []
        self._actions: list[ev.Action] = []
        said = scrolling(panel(column(self.warning, self.forecast, None, spacing=2)))
        said.setMinimumHeight(20)
        self.setLayout(
            column(
                self.tabs,
                row((self.who, 1), self._swap),
                row(self.form, None),
                (said, 1),
                self._grid,
                spacing=3,
            )
        )

    @property
    def page(self) -> ev.Phase:
        return PAGES[self.tabs.currentIndex()]

    def show_units(self, state: State, unit: int, target: int | None) -> None:
        """What the player changed holds until an action, or another selection."""
        target, old = target if self.page in AIMED else None, self.selection
        if (
            old is None
            or old.state is not state
            or (old.page, old.unit, old.target) != (self.page, unit, target)
        ):
            self._show(Selection(state, self.page, unit, target))

    def _show(self, selection: Selection, _: str = "") -> None:
        self.selection, offered = selection, offers(selection)
        self.who.setText(
            selection.force.label
            + ("" if selection.target is None else f"  ›  {selection.enemy.label}")
        )
        self._swap.setVisible(selection.target is not None)
        self.form.show_value(selection)
        self._actions = [each for _, each in offered]
        while len(self._buttons) < len(offered):
            self._buttons.append(made := button("", partial(self._go, len(self._buttons))))
            self._grid.addWidget(made, *divmod(len(self._buttons) - 1, _ABREAST))
            self.setTabOrder(self._buttons[-2] if len(self._buttons) > 1 else self._swap, made)
        for at, each in enumerate(self._buttons):
            each.setVisible(at < len(offered))
            if at < len(offered):
                each.setText(literal(offered[at][0]))
                is_main = isinstance(self._actions[at], ev.Volley | ev.Exchange | ev.SettleMelee)
                set_look(each, "primary" if is_main else "")
        self._foresee(selection)

    def _foresee(self, selection: Selection) -> None:
        first = next(iter(self._actions), None)
        warnings = [str(each) for each in cautions(selection.state, first)] if first else []
        lines = [REMINDERS[_REMINDED[selection.page]]]
        if selection.page == "morale":
            lines = [melee_text(selection.state, each) for each in selection.state.melees] or lines
        elif selection.page in AIMED and selection.target is None:
            lines.insert(0, tr("Click an enemy unit to make it the target."))
        elif isinstance(first, ev.Volley | ev.Exchange):
            told, refusal = foreseen(ENGINE, selection.state, first)
            warnings += [str(refusal)] if refusal else []
            lines = [each.text for each in told if each.weight != "secret"] or lines
        self.forecast.setText("\n".join(lines))
        self.warning.setText(" ".join(warnings))
        self.warning.setVisible(bool(warnings))

    def _go(self, at: int) -> None:
        if at < len(self._actions) and not is_refusing(self.form):
            with refusing(self._buttons[at]):
                self._carry_out(self._actions[at])
