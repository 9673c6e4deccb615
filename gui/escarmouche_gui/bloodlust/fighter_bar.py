"""The selected fighter's armour, skills and chances, and what becomes of his god-weapon."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.glance import chances_now
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.wording import skills_text
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import total
from escarmouche.reports.bloodlust.bearer import chance_text
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import (
    action,
    button,
    column,
    label,
    menu_button,
    row,
    ticked_action,
    tip,
)


class FighterBar(QWidget):
    def __init__(self, editor: FightEditor[State]) -> None:
        super().__init__()
        self._editor, self._label = editor, ""
        self.chances, self.skills = label("", "strong"), label("", "small")
        for each in (self.chances, self.skills):  # a long line must not widen the pane
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.control = button(
            "", lambda: editor.perform(ev.RollControl(self._label)), "dice-multiple-outline"
        )
        self.control.setAccessibleName(tr("Roll Control"))
        self.weapon = menu_button(tr("God-weapon"), self._fill_menu, "sword")
        self.setLayout(
            row(
                (column(self.chances, self.skills, spacing=0), 1),
                self.control,
                self.weapon,
                spacing=4,
            )
        )

    def show_fighter(self, state: State, fighter: Combatant) -> None:
        self._label, bearer = fighter.label, fighter.character
        sums = [(tr("Armour"), sheet.protection(bearer)), *chances_now(state, fighter)]
        figures = (
            f"{name}\u00a0{chance_text(total(parts)) if at else total(parts)}"
            for at, (name, parts) in enumerate(sums)
        )
        self.chances.setText("  ·  ".join(figures))
        self.chances.setToolTip(
            tip("\n".join(labelled(name, sheet.parts_text(parts)) for name, parts in sums))
        )
        self.skills.setText(skills_text(bearer))
        self.control.setText(f"{tr('Control')} {chance_text(sheet.control(bearer))}")
        self.control.setVisible(bearer.god_weapon is not None)
        self.weapon.setVisible(bool(state.god_weapons))

    def _fill_menu(self, menu: QMenu) -> None:
        state, perform = self._editor.state, self._editor.perform
        fighter = state[self._label]
        for origin, god in state.god_weapons.items() if not fighter.is_dead else ():
            holder = state.holder_of(origin)
            if holder is None or (holder is not fighter and not holder.can_fight):
                text = tr("Pick up {weapon}", weapon=god.name)
                action(menu, text, partial(perform, ev.PassWeapon(origin, fighter.label)), "sword")
        if own := fighter.character.god_weapon:
            menu.addSeparator()
            for each in state.fighters.values():
                if each is not fighter and not each.is_dead:
                    text = tr("Give {weapon} to {name}", weapon=own.name, name=each.label)
                    action(menu, text, partial(perform, ev.PassWeapon(fighter.origin, each.label)))
            action(
                menu,
                tr("Drop {weapon}", weapon=own.name),
                partial(perform, ev.PassWeapon(fighter.origin)),
            )
            menu.addSeparator()
            for place, power in enumerate(own.powers):
                ticked_action(menu, power.name, not power.dormant, partial(self._switch, place))
        if menu.isEmpty():
            menu.addAction(tr("No god-weapon lies within his reach.")).setEnabled(False)

    def _switch(self, place: int, is_on: bool) -> None:
        self._editor.perform(ev.SwitchPower(self._label, place, is_on))
