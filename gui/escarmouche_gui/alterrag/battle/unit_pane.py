"""One side's selected unit: its card, the dice that it throws, and what it can do."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.gems import relays
from escarmouche.alterrag.play.handfuls import Handful, abilities_in
from escarmouche.alterrag.play.open_actions import Selection, offers
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import ABILITIES, ABILITY_RULES
from escarmouche.common.errors import InputError
from escarmouche.common.language import labelled, tr
from escarmouche.common.values import Count
from escarmouche_gui.alterrag.battle.action_fields import choice_fields, modifier_fields
from escarmouche_gui.alterrag.battle.unit_card import UnitCard
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.widgets.basics import (
    action,
    button,
    column,
    label,
    literal,
    menu_button,
    row,
    set_look,
    tip,
)
from escarmouche_gui.widgets.callout import is_refusing, refusing
from escarmouche_gui.widgets.controls import prompted_edit

_ABREAST, _MOST_BUTTONS = 2, 8
_WOUNDS = Number(Count | None)


class UnitPane(QWidget):
    # Its player has changed a value that is not stored.
    edited = Signal()
    # Enter was pressed on the wounds.
    reported = Signal()

    def __init__(
        self,
        side: int,
        carry_out: Callable[[ev.Action], object],
        perform: Callable[[ev.Action], object],
    ) -> None:
        """`carry_out` may raise an InputError, which `perform` shows by itself."""
        super().__init__()
        self.setAccessibleName(tr("Unit of side {side}", side="AB"[side]))
        self.selection: Selection | None = None
        self._perform = perform
        self._actions: list[ev.Action | None] = []
        self.card = UnitCard(carry_out)
        self.modifiers = Form(lambda made, _: carry_out(made), modifier_fields())
        self.form = Form(self._edit, *choice_fields())
        self.throws = label("", "strong", wrap=True)
        self.wounds, self.on_friends = (
            prompted_edit(tr("Wounds scored")),
            prompted_edit(tr("Wounds on friends")),
        )
        for box in (self.wounds, self.on_friends):
            box.textEdited.connect(self._read_wounds)
            box.returnPressed.connect(self.reported)
        self.relay = menu_button(tr("Relay a hold"), self._offer_relays)
        grid = QGridLayout()
        grid.setSpacing(3)
        self._buttons = [button("", partial(self._go, at)) for at in range(_MOST_BUTTONS)]
        for at, each in enumerate(self._buttons):
            set_look(each, "tight")
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(each, *divmod(at, _ABREAST))
        self.setLayout(
            column(
                (self.card, 1),
                row(self.modifiers, None),
                self.form,
                self.relay,
                self.throws,
                row(self.wounds, self.on_friends, spacing=3),
                grid,
                spacing=3,
            )
        )

    def show_units(self, state: State, unit: int, target: int) -> Selection:
        """What its player has typed holds until blows fall, or the units or the phase change."""
        old, new = self.selection, Selection(state, unit, target)
        if old and _setting(old) == _setting(new):
            new = replace(old, state=state)
        else:
            self.wounds.show_stored("")
            self.on_friends.show_stored("")
        self.card.show_unit(state, unit)
        self._show(new)
        return new

    def show_throws(
        self, handfuls: Sequence[Handful] | None, *, hits_friends: bool = False
    ) -> None:
        """None if it is not about to throw."""
        abilities = abilities_in(handfuls or ())
        lines = [each.text for each in handfuls or ()] or [tr("It has no die to throw.")]
        self.throws.setText(
            "\n".join((*lines, *filter(None, [", ".join(ABILITIES[e] for e in abilities)])))
        )
        self.throws.setToolTip(
            tip("\n".join(labelled(ABILITIES[e], ABILITY_RULES[e]) for e in abilities))
        )
        self.throws.setVisible(handfuls is not None)
        self.wounds.setVisible(handfuls is not None)
        self.wounds.setEnabled(bool(handfuls or self.wounds.text()))
        self.on_friends.setVisible(hits_friends)

    def is_typed_well(self) -> bool:
        for box in (self.wounds, self.on_friends):
            with refusing(box):
                _WOUNDS.read(box.text())
                continue
            return False
        return not is_refusing(self)

    def _read_wounds(self) -> None:
        if self.selection:
            with suppress(InputError):  # it is refused if it is still there when the dice are told
                wounds, friends = (_WOUNDS.read(e.text()) for e in (self.wounds, self.on_friends))
                self._edit(replace(self.selection, wounds=wounds, on_friends=friends))

    def _edit(self, selection: Selection, _: str = "") -> None:
        self._show(selection)
        self.edited.emit()

    def _show(self, selection: Selection) -> None:
        self.selection, offered = selection, offers(selection)
        self.modifiers.show_value(selection)
        self.form.show_value(selection)
        self._actions = [each for _, each in offered]
        for at, each in enumerate(self._buttons):
            each.setVisible(at < len(offered))
            if at < len(offered):
                each.setText(literal(offered[at][0]))
                each.setEnabled(self._actions[at] is not None)
        self.relay.setVisible(
            selection.page == "tactics" and any(relays(selection.state, selection.unit))
        )

    def _offer_relays(self, menu: QMenu) -> None:
        assert self.selection is not None
        state = self.selection.state
        for each in relays(state, self.selection.unit):
            text = f"{ABILITIES[f'{each.hold}-hold']} › {state[each.target].label}"
            action(menu, text, partial(self._perform, each))

    def _go(self, at: int) -> None:
        if at < len(self._actions) and (chosen := self._actions[at]):
            if isinstance(chosen, ev.Volley):
                self.reported.emit()
            elif not is_refusing(self):
                self._perform(chosen)


def _setting(selection: Selection) -> object:
    force = selection.force
    losses = [each.levels_lost for unit in (force, selection.enemy) for each in unit.ranks]
    return (
        selection.unit,
        selection.target,
        selection.page,
        selection.state.turn,
        losses,
        force.exchanges,
        "shots" in force.acted,
    )
