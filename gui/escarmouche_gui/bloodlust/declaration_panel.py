"""The rest of what the selected fighters declare, and the state that they are in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.declaration import Declaration, cautions, with_charge, with_combination
from escarmouche.bloodlust.short_declarations import with_further_target
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import CHARGES, FLAGS, MOVES, RANGES
from escarmouche.common.language import labelled, tr
from escarmouche_gui.bloodlust.fields import CHANGE, NUMBERS, VALUE
from escarmouche_gui.bloodlust.fighter_bar import FighterBar
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import (
    action,
    button,
    column,
    label,
    menu_button,
    panel,
    row,
    ticked_action,
    tip,
    tool,
)
from escarmouche_gui.widgets.pages import Pages

Options = Callable[[Combatant], Mapping[str, str]]
_WHOLE_SIDE = "\n"  # no label has a line break


def _declared(field: Field[Declaration], choices: Options | None = None) -> Field[Combatant]:
    made: Field[Combatant] = field.through(
        lambda each: each.said, lambda each, said: ev.Declare(each.label, said)
    )
    return replace(made, choices=choices)


def _said(name: str, text: str, *input: Any, put: Any = None, **options: Any) -> Field[Combatant]:
    field = attribute(Declaration, name, text, *input, **options)
    return _declared(replace(field, put=put or field.put))


def _place(name: str, text: str, choices: Options) -> Field[Combatant]:
    """A place in one of the bearer's lists, which Qt carries as a string."""
    field: Field[Declaration] = Field(
        text,
        lambda said: "" if getattr(said, name) is None else str(getattr(said, name)),
        lambda said, at: msgspec.structs.replace(said, **{name: None if at is None else int(at)}),
        Choice(),
    )
    return _declared(field, choices)


def _weapons(fighter: Combatant, *, ranged: bool = False) -> dict[str, str]:
    held = enumerate(fighter.character.weapons)
    return {str(at): each.name for at, each in held if bool(each.ranges) == ranged}


def _powers(fighter: Combatant) -> dict[str, str]:
    return {"": "—"} | {
        str(at): each.name for at, each in enumerate(fighter.character.powers) if each.kind
    }


class DeclarationPanel(QWidget):
    """`carry_out` takes an action for each fighter. It may raise an InputError."""

    def __init__(
        self, editor: FightEditor[State], carry_out: Callable[[Sequence[Any]], object]
    ) -> None:
        super().__init__()
        self._editor, self._carry_out = editor, carry_out
        self._fighters: tuple[Combatant, ...] = ()
        self.cautions = label("", "warning", wrap=True)
        self.pages = Pages(
            {
                tr("Attack"): self._attack_page,
                tr("Manoeuvres"): self._manoeuvres_page,
                tr("Shot, power"): self._shot_page,
                tr("State"): self._state_page,
            }
        )
        self.pages.currentChanged.connect(self._show_page)
        leave = action(self, tr("Leave the fight"), partial(self._do_each, ev.Leave), "exit-run")
        self.pages.setCornerWidget(tool(leave))
        self.bar = FighterBar(editor)
        self.setLayout(column(self.bar, self.pages, self.cautions, spacing=0))

    def _form(self, *lines: Sequence[Field[Combatant]]) -> Form:
        made = Form(
            lambda actions, _: self._carry_out(actions),
            *([replace(each.for_each(), width=each.width) for each in line] for line in lines),
        )
        made.show_value(self._fighters)
        return made

    def _attack_page(self) -> QWidget:
        others = menu_button(tr("Further targets"), self._offer_targets)
        others.setToolTip(
            tip(tr("For later attacks, a sweep or a power, in the order of your ticks."))
        )
        position = tr("The table of positions is missing from the text: enter your own modifier.")
        form = self._form(
            [
                _place("weapon", tr("Weapon"), _weapons),
                _said("attacks", tr("Attacks"), Number(), width=64),
                _place(
                    "parry_weapon",
                    tr("Parry with"),
                    lambda each: {"": tr("The same")} | _weapons(each),
                ),
                _said("combination", tr("Combination"), put=with_combination, width=116),
            ],
        )
        modifiers = self._form(
            [
                _said("modifier", f"{tr('Modifier')} %", CHANGE, hint=position, width=92),
                _said("columns", tr("Columns"), CHANGE, hint=position, width=92),
            ]
        )
        return panel(column(form, row(column(None, others), None, modifiers), None, spacing=6))

    def _offer_targets(self, menu: QMenu) -> None:
        state, first = self._editor.state, self._fighters[0]

        def switch(foe: str, is_on: bool) -> None:
            for each in (e for e in self._fighters if foe in state.foes_of(e.label)):
                self._editor.perform(
                    ev.Declare(each.label, with_further_target(state, each, foe, is_on))
                )

        main, *later = state.targets_of(first.label) or ("",)
        for foe in (each for each in state.foes_of(first.label) if each != main):
            ticked_action(menu, foe, foe in later, partial(switch, foe))
        if menu.isEmpty():
            menu.addAction(tr("He has no other foe.")).setEnabled(False)

    def _manoeuvres_page(self) -> QWidget:
        drawing: Field[Declaration] = Field(
            tr("Drawing"),
            lambda said: str(said.drawing),
            lambda said, count: msgspec.structs.replace(said, drawing=int(count)),
            Choice(options={"0": "—", "1": tr("One item"), "2": tr("Two items")}),
        )
        form = self._form(
            [
                _said("move", tr("Movement"), Choice.of(MOVES, none="—")),
                _said("charge", tr("Charge"), Choice.of(CHARGES, none="—"), put=with_charge),
                _declared(drawing),
            ],
            [
                _said("impaling", tr("Impale with no."), NUMBERS),
                _said(
                    "preparation",
                    tr("Rounds prepared"),
                    Number(),
                    hint=tr("For the target of a charge who has no lance."),
                ),
                _said("assault", tr("Assault")),
                _said("sweep", tr("Sweep")),
                _said("mounted", tr("Mounted")),
            ],
        )
        return panel(column(form, None))

    def _shot_page(self) -> QWidget:
        def labels(fighter: Combatant, *, allied: bool) -> dict[str, str]:
            others = self._editor.state.fighters.values()
            return {
                each.label: each.label
                for each in others
                if (each.entry.side == fighter.entry.side) == allied and "out" not in each.flags
            }

        def helping(fighter: Combatant, key: str | None) -> ev.Declare:
            side = (fighter.label, *labels(fighter, allied=True))
            helped = tuple(dict.fromkeys(side)) if key == _WHOLE_SIDE else (key,) if key else ()
            return ev.Declare(fighter.label, msgspec.structs.replace(fighter.said, helped=helped))

        shot = _said(
            "shot",
            tr("Shoot at"),
            Choice(),
            put=lambda said, foe: msgspec.structs.replace(said, shot=foe or ""),
        )
        helped: Field[Combatant] = Field(
            tr("For"),
            lambda each: _WHOLE_SIDE if len(each.said.helped) > 1 else "".join(each.said.helped),
            helping,
            Choice(),
            hint=tr("For a defensive or utility power that takes targets."),
            choices=lambda each: (
                {"": tr("Himself"), _WHOLE_SIDE: tr("His side")}
                | labels(each, allied=True)
                | labels(each, allied=False)
            ),
        )
        form = self._form(
            [
                replace(shot, choices=lambda each: {"": "—"} | labels(each, allied=False)),
                _place("shot_weapon", tr("Weapon"), partial(_weapons, ranged=True)),
                _said("range", tr("Range"), Choice.of(RANGES)),
                _said("moving_target", tr("Moving target")),
            ],
            [_place("power", tr("Power"), _powers), helped],
        )
        return panel(column(form, None))

    def _state_page(self) -> QWidget:
        def flag(key: Any) -> Field[Combatant]:
            return Field(
                FLAGS[key],
                lambda each: bool(each.haemorrhages) if key == "bleeding" else key in each.flags,
                lambda each, on: (
                    ev.SetDead(each.label, on) if key == "dead" else ev.SetFlag(each.label, key, on)
                ),
                Flag(),
            )

        life: Field[Combatant] = Field(
            tr("Life left"),
            lambda each: each.life,
            lambda each, left: ev.SetLife(each.label, left),
            VALUE,
            width=70,
        )
        ending: Field[Combatant] = Field(
            tr("End an effect"),
            lambda _: "",
            lambda each, name: name and ev.EndEffect(each.label, name),
            Choice(),
            choices=lambda each: (
                {"": "—"} | {one.effect.name: one.effect.name for one in each.effects}
            ),
        )
        silent = tr(
            "No source says what causes a stun or a haemorrhage, or how long a stun lasts: call "
            "them yourself."
        )
        calls = row(
            button(tr("Roll a stun"), partial(self._do_each, ev.CallStun)),
            button(tr("Roll a haemorrhage"), partial(self._do_each, ev.CallHaemorrhage)),
            (label(silent, "small", wrap=True), 1),
            spacing=4,
        )
        return panel(column(self._form([life, *map(flag, FLAGS), ending]), calls, None))

    def _do_each(self, kind: Callable[[str], object]) -> None:
        self._editor.perform_all([kind(each.label) for each in self._fighters])

    def show_fighters(self, fighters: Sequence[Combatant]) -> None:
        self._fighters = tuple(fighters)
        self.setVisible(bool(fighters))
        self._show_page()
        self.bar.setVisible(len(fighters) == 1)
        if len(fighters) == 1:
            self.bar.show_fighter(self._editor.state, fighters[0])
        remarks = [str(caution) for each in fighters for caution in cautions(each.said)]
        for each in self._fighters if len(fighters) == 1 else ():
            bound = (power for power in each.character.powers_in_force if power.condition)
            remarks += [
                labelled(power.name, power.condition and power.condition.name) for power in bound
            ]
        self.cautions.setText("\n".join(dict.fromkeys(remarks)))
        self.cautions.setVisible(bool(remarks))

    def _show_page(self) -> None:
        """The others catch up when they are shown."""
        for form in self.pages.page.findChildren(Form):
            form.show_value(self._fighters)
