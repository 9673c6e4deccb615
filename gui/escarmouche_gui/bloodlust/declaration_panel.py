"""What the selected fighter declares, and the state that he is in."""

from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.character import TACTICS
from escarmouche.bloodlust.declaration import Declaration, cautions, with_charge, with_combination
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import CHARGES, FLAGS, MOVES, RANGES, SKILLS
from escarmouche.common.language import tr
from escarmouche.common.text import fold
from escarmouche_gui.bloodlust.fields import CHANGE, NUMBERS, VALUE
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form, Slot
from escarmouche_gui.editing.inputs import Choice, Flag, Listed, Number
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import action, button, column, label, panel, row, tool
from escarmouche_gui.widgets.pages import Pages

_field = partial(attribute, Declaration)


def _place(name: str, text: str, choice: Choice) -> Field[Declaration]:
    """A place in one of the bearer's lists, which Qt carries as a string."""
    return Field(
        text,
        lambda said: "" if getattr(said, name) is None else str(getattr(said, name)),
        lambda said, at: msgspec.structs.replace(said, **{name: None if at is None else int(at)}),
        choice,
    )


class DeclarationPanel(QWidget):
    def __init__(self, editor: FightEditor[State]) -> None:
        super().__init__()
        self._editor = editor
        self.label = ""
        self._forms: list[Form] = []
        self.name, self.cautions = label("", "heading", wrap=True), label("", "warning", wrap=True)
        pages = {
            tr("Attack"): self._attack_page(),
            tr("Manoeuvres"): self._manoeuvres_page(),
            tr("Shot, power"): self._shot_page(),
            tr("State"): self._state_page(),
        }
        self.pages = Pages({title: partial(pages.__getitem__, title) for title in pages})
        for title in reversed(pages):
            self.pages.show_page(title)
        leave = action(
            self, tr("Leave the fight"), lambda: editor.perform(ev.Leave(self.label)), "exit-run"
        )
        self.setLayout(
            column(row((self.name, 1), tool(leave)), self.pages, self.cautions, spacing=0)
        )

    @property
    def _fighter(self) -> Combatant:
        return self._editor.state[self.label]

    def _page(self, *lines: list[Slot]) -> QWidget:
        self._forms.append(
            Form(lambda said, _: self._editor.carry_out(ev.Declare(self.label, said)), *lines)
        )
        return panel(column(self._forms[-1], None))

    def _weapons(self, none: str | None = None, *, ranged: bool = False) -> Choice:
        def options() -> dict[str, str]:
            held = enumerate(self._fighter.character.weapons)
            return ({} if none is None else {"": none}) | {
                str(at): each.name for at, each in held if bool(each.ranges) == ranged
            }

        return Choice(options=options)

    def _foes(self, none: str) -> Choice:
        return Choice(
            options=lambda: (
                {"": none} | {foe: foe for foe in self._editor.state.foes_of(self.label)}
            )
        )

    def _attack_page(self) -> QWidget:
        def known(text: str) -> str:
            return next(
                (name for name in self._editor.state.fighters if fold(name) == fold(text)), text
            )

        def targeting(said: Declaration, targets: tuple[str, ...]) -> Declaration:
            return msgspec.structs.replace(said, targets=targets)

        first: Field[Declaration] = Field(
            tr("Target"),
            lambda said: next(iter(said.targets), ""),
            lambda said, foe: targeting(said, (foe, *said.targets[1:]) if foe else ()),
            self._foes(tr("The first foe")),
        )
        others: Field[Declaration] = Field(
            tr("Further targets"),
            lambda said: said.targets[1:],
            lambda said, foes: targeting(
                said, self._editor.state.targets_of(self.label)[:1] + foes
            ),
            Listed(identify=known),
            hint=tr("For later attacks or a sweep, in order, with commas."),
        )
        tactics = Choice(options={"": tr("No attack")} | {key: SKILLS[key] for key in TACTICS})
        return self._page(
            [
                (_field("tactic", tr("Tactic"), tactics), 3),
                (_place("weapon", tr("Weapon"), self._weapons()), 3),
                _field("attacks", tr("Attacks"), Number(), width=56),
            ],
            [first, others],
            [
                _field("parries", tr("Parries"), Number(), width=52),
                _field("dodges", tr("Dodges"), Number(), width=52),
                _place("parry_weapon", tr("Parry with"), self._weapons(tr("The same"))),
                replace(_field("combination", tr("Combination"), width=106), put=with_combination),
            ],
        )

    def _manoeuvres_page(self) -> QWidget:
        drawing: Field[Declaration] = Field(
            tr("Drawing"),
            lambda said: str(said.drawing),
            lambda said, count: msgspec.structs.replace(said, drawing=int(count)),
            Choice(options={"0": "—", "1": tr("One item"), "2": tr("Two items")}),
        )
        position = tr("The table of positions is missing from the text: enter your own modifier.")
        return self._page(
            [
                _field("move", tr("Movement"), Choice.of(MOVES, none="—")),
                replace(
                    _field("charge", tr("Charge"), Choice.of(CHARGES, none="—")), put=with_charge
                ),
                replace(drawing, width=104),
            ],
            [
                _field("impaling", tr("Impale with no."), NUMBERS),
                _field(
                    "preparation",
                    tr("Rounds prepared"),
                    Number(),
                    hint=tr("For the target of a charge who has no lance."),
                ),
                _field("modifier", f"{tr('Modifier')} %", CHANGE, hint=position),
                _field("columns", tr("Columns"), CHANGE, hint=position, width=62),
            ],
            [_field("assault", tr("Assault")), _field("sweep", tr("Sweep"))],
        )

    def _shot_page(self) -> QWidget:
        def powers() -> dict[str, str]:
            return {"": "—"} | {
                str(at): each.name
                for at, each in enumerate(self._fighter.character.powers)
                if each.kind
            }

        shot = replace(
            _field("shot", tr("Shoot at"), self._foes("—")),
            put=lambda said, foe: msgspec.structs.replace(said, shot=foe or ""),
        )
        return self._page(
            [_place("power", tr("Power"), Choice(options=powers))],
            [shot, _place("shot_weapon", tr("Weapon"), self._weapons(ranged=True))],
            [
                _field("range", tr("Range"), Choice.of(RANGES)),
                _field("moving_target", tr("Moving target")),
            ],
        )

    def _state_page(self) -> QWidget:
        def flag(key: Any) -> Field[Combatant]:
            return Field(
                FLAGS[key],
                lambda each: bool(each.haemorrhages) if key == "bleeding" else key in each.flags,
                lambda each, present: ev.SetFlag(each.label, key, present),
                Flag(),
            )

        def deed(text: str, kind: Any) -> QWidget:
            return button(text, lambda: self._editor.perform(kind(self.label)))

        life: Field[Combatant] = Field(
            tr("Life left"),
            lambda each: each.life,
            lambda each, left: ev.SetLife(each.label, left),
            VALUE,
        )
        self._health = Form(
            lambda action, _: self._editor.carry_out(action),
            [life, flag("out"), flag("down")],
            [flag("stunned"), flag("bleeding")],
        )
        silent = label(
            tr(
                "No source says what causes a stun or a haemorrhage, or how long a stun lasts: "
                "call them yourself."
            ),
            "small",
            wrap=True,
        )
        calls = row(
            deed(tr("Roll a stun"), ev.CallStun),
            deed(tr("Roll a haemorrhage"), ev.CallHaemorrhage),
            spacing=4,
        )
        return panel(column(self._health, silent, calls, None, spacing=4))

    def show_fighter(self, name: str) -> None:
        self.label = name
        self.setVisible(bool(name))
        if name:
            self.name.setText(name)
            for form in self._forms:
                form.show_value(self._fighter.said)
            self._health.show_value(self._fighter)
            self.cautions.setText("\n".join(map(str, cautions(self._fighter.said))))
            self.cautions.setVisible(bool(self.cautions.text()))
