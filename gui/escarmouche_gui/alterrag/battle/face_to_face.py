"""Both sides' selected units side by side, as one form for an exchange or a volley."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from random import Random
from typing import Any, cast

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy, QWidget

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import exchange, volley
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.guidance import cautions
from escarmouche.alterrag.play.handfuls import Handful
from escarmouche.alterrag.play.open_actions import Selection, exchange_between, next_settlement
from escarmouche.alterrag.play.record import ENGINE
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import REMINDERS
from escarmouche.common.chronicle import foreseen
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.language import tr
from escarmouche.common.referee import TableReferee
from escarmouche.reports.alterrag.forces import melee_text
from escarmouche_gui.alterrag.battle.unit_pane import UnitPane
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import button, card, column, label, row
from escarmouche_gui.widgets.callout import refuse

_REMINDED = {
    "tactics": "tactics",
    "moves": "test",
    "shots": "shot",
    "melees": "dice",
    "morale": "melee",
}


class FaceToFace(QWidget):
    def __init__(self, editor: FightEditor[State]) -> None:
        super().__init__()
        self._editor = editor
        self._main: ev.Action | None = None
        self._refused: ev.Action | None = None
        self.panes = [UnitPane(side, editor.carry_out, editor.perform) for side in (0, 1)]
        for pane in self.panes:
            pane.edited.connect(self._foresee)
            pane.reported.connect(partial(self._report, pane))
        self.advice = label("", "small", wrap=True)
        self.go = button("", self._go, primary=True)
        self.anyway = button(tr("Do it anyway"), self._insist)
        frames = [card(each, margin=6) for each in self.panes]
        for each in frames:  # of equal width, whatever each holds
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            each.setMinimumWidth(270)
        cards = row(*((each, 1) for each in frames), spacing=4)
        self.setLayout(column((cards, 1), row((self.advice, 1), self.anyway, self.go), spacing=3))

    @property
    def _selections(self) -> list[Selection]:
        return [each.selection for each in self.panes if each.selection]

    def show_units(self, state: State, units: Sequence[int]) -> None:
        for pane, unit, target in zip(self.panes, units, reversed(units), strict=True):
            pane.show_units(state, unit, target)
        self._foresee()

    def show_refusal(self, refused: object, error: InputError) -> None:
        """Under the wounds that it is about, if any. A rule may be set aside."""
        named = (e for e in self.panes if e.selection and e.selection.force.label in error.places)
        box = next(
            (each.wounds for each in named if each.wounds.isVisible() and each.wounds.text()), None
        )
        refuse(box or self._editor.focusWidget() or self, error)
        if box:
            box.setFocus()
            box.selectAll()
        if isinstance(error, RuleError) and hasattr(refused, "forced"):
            self._refused = replace(cast(Any, refused), forced=True)
            self.anyway.show()

    def _flow(self, state: State) -> BattleFlow:
        return BattleFlow(
            state, TableReferee(Random(), (), lambda _: True, self._editor.from_book), ""
        )

    def _foresee(self) -> None:
        one, other = self._selections
        state, page = one.state, one.page
        self._refused, self._main = None, exchange_between(one, other)
        due: list[list[Handful] | None] = [None, None]
        friends, advice, text = (
            [False, False],
            [REMINDERS[_REMINDED[page]]],
            tr("Fight the exchange"),
        )
        try:
            if isinstance(self._main, ev.Exchange):
                first = state[self._main.unit].side
                due[first], due[1 - first] = exchange.handfuls_due(self._flow(state), self._main)
                advice = [
                    tr("Throw to hit and to wound, then type the wounds that each side scores.")
                    if len(self._editor.document.real_dice) == 2
                    else tr(
                        "Type the wounds that each side scores, or leave a box empty to have it "
                        "rolled."
                    ),
                    *map(str, cautions(state, self._main)),
                ]
            elif one.can_fight:
                advice = [tr("Say who has the initiative, under its card.")]
            for side, each in enumerate((one, other)):
                if each.can_shoot:
                    shares = volley.handfuls_due(self._flow(state), each.volley)
                    due[side], friends[side] = [*chain(*shares.values())], len(shares) > 1
                    advice += map(str, cautions(state, each.volley))
        except InputError as error:
            advice = [str(error)]
        if page == "morale" and (settlement := next_settlement(state, one.unit, other.unit)):
            melee, self._main = settlement
            advice, text = (
                [melee_text(state, melee)],
                tr("Settle melee {number}", number=melee.number),
            )
        for pane, handfuls, hits_friends in zip(self.panes, due, friends, strict=True):
            pane.show_throws(handfuls, hits_friends=hits_friends)
        self.advice.setText(" ".join(advice))
        self.go.setText(text)
        self.go.setEnabled(self._main is not None)
        self.go.setVisible(page == "melees" or self._main is not None)
        self.anyway.hide()

    def _in_order(self) -> list[UnitPane]:
        first = self._editor.state[self._main.unit].side if self._main else 0
        return [self.panes[first], self.panes[1 - first]]

    def _lacks_wounds(self, pane: UnitPane) -> bool:
        """Whether its player throws for himself, and has yet to tell."""
        is_real = "AB"[self.panes.index(pane)] in self._editor.document.real_dice
        return (
            is_real
            and pane.wounds.isVisible()
            and pane.wounds.isEnabled()
            and not pane.wounds.text().strip()
        )

    def focus_wounds(self) -> bool:
        waiting = next(filter(self._lacks_wounds, self._in_order()), None)
        if waiting and isinstance(self._main, ev.Exchange):
            waiting.wounds.setFocus()
            return True
        return False

    def _report(self, pane: UnitPane) -> None:
        if not (pane.selection and pane.is_typed_well()):
            return
        if not pane.selection.can_shoot:
            self._go()
        elif self._lacks_wounds(pane):
            pane.wounds.setFocus()
        elif pane.on_friends.isVisible() and pane.wounds.text() and not pane.on_friends.text():
            pane.on_friends.setFocus()
        else:
            self._editor.perform(pane.selection.volley)

    def _go(self) -> None:
        """If the program rolls the first blows, the engine asks for the answer to them."""
        if self._main is None or not all(each.is_typed_well() for each in self.panes):
            return
        first, second = self._in_order()
        is_known = first.wounds.text().strip() or not first.wounds.isEnabled()
        if self._lacks_wounds(first):
            first.wounds.setFocus()
        elif self._lacks_wounds(second) and is_known:
            second.wounds.setFocus()
            if isinstance(self._main, ev.Exchange) and (
                error := foreseen(ENGINE, self._editor.state, replace(self._main, returned=0))[1]
            ):
                self.show_refusal(self._main, error)
        else:
            self._editor.perform(self._main)

    def _insist(self) -> None:
        if refused := self._refused:
            self._editor.perform(refused)
