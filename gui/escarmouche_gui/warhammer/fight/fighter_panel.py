"""The selected fighter of a fight: what he does next, and the state that he is in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from escarmouche.common.language import tr, tr_count
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.warhammer.character.finishing import entry_of_spell, lacks_effects, updated_spell
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import SpellEntry
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.grid import Square
from escarmouche.warhammer.fight.combat.aiming import AIM_MODIFIERS
from escarmouche.warhammer.fight.combat.arms import wieldable
from escarmouche.warhammer.fight.combat.hit_arithmetic import SITUATION_MODIFIERS, Situation
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.log.narration import loading_text
from escarmouche.warhammer.fight.options import open_actions
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.missiles import Band
from escarmouche.warhammer.locations import ALL_LOCATIONS
from escarmouche.warhammer.terms import (
    BANDS,
    DEFENCES,
    LOCATIONS,
    MANOEUVRES,
    SITUATIONS,
)
from escarmouche_gui.board.board import Board
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.warhammer.fight.board_scene import state_words
from escarmouche_gui.warhammer.fight.figures import FigureStrip
from escarmouche_gui.warhammer.fight.healing_menu import HealingMenu
from escarmouche_gui.warhammer.fight.sheet_page import SheetPage
from escarmouche_gui.warhammer.fight.spell_controls import SpellControls
from escarmouche_gui.warhammer.fight.state_page import StatePage
from escarmouche_gui.warhammer.finishing_dialog import offer_to_finish
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import action, button, column, label, panel, row


@dataclass(frozen=True, slots=True)
class Intent:
    """How the next click will attack. It lasts for one attack."""

    # A location, or a manoeuvre.
    aim: str | None = None
    band: Band | None = None
    modifier: int = 0


_RARER_DEEDS = (do.Gather, do.BreakFree)


class FighterPanel:
    """Builds the heading and the three pages. Its forms yield actions, not documents."""

    def __init__(
        self, editor: FightEditor[State], board: Board, intent_shown: Callable[[], object]
    ) -> None:
        self._editor, self._board, self._intent_shown = editor, board, intent_shown
        self.label = ""
        self.intent = Intent()
        self.name, self.wounds = label("", "heading", wrap=True), label("", "figure")
        self.facts = label("", "small", wrap=True)
        self.figures = FigureStrip()
        self.is_choosing_a_way = False
        title = row((self.name, 1), self.wounds)
        self.heading = panel(column(title, self.figures, self.facts, spacing=0))
        self.commands: dict[type[do.Action], QAction] = {
            kind: action(board, text, partial(self._do, kind), glyph, keys)
            for text, kind, glyph, keys in (
                (tr("Reload"), do.Reload, "bullseye-arrow", "R"),
                (tr("Wait"), do.Wait, "timer-sand", "W"),
                (tr("Pass"), do.Pass, "skip-next", "P"),
                (tr("Flee"), do.Flee, "run-fast", ""),
                (tr("Pick up"), do.Gather, "hand-extended", ""),
                (tr("Break the hold"), do.BreakFree, "link-variant-off", ""),
                (tr("Reveal"), do.Reveal, "eye", ""),
                (tr("First aid"), do.Treat, "bandage", ""),
                (tr("Spend fate"), do.SpendFate, "star-outline", ""),
                (tr("Take off"), do.Leave, "account-remove-outline", ""),
            )
        }
        self._buttons: dict[type[do.Action], QWidget] = {}
        self.spells = SpellControls(self._spell_picked, self._cast_on_himself)
        self.act_page = self._act_page()
        commands = self._grid(do.Treat, do.SpendFate, do.Reveal, do.Leave)
        self.state_page = StatePage(editor, board, commands, self._carry_out)
        self.sheet_page = SheetPage(self._take_test)

    @property
    def _fighter(self) -> Combatant:
        return self._editor.state[self.label]

    @property
    def _shoots(self) -> bool:
        return bool(self._fighter.item and self._fighter.item.missile)

    def _do(self, kind: Any) -> None:
        if kind is do.Flee and self.label and not self.is_choosing_a_way:
            self.is_choosing_a_way = True
            self._intent_shown()
            self._back_to_the_board()
        elif kind is do.Flee:
            self.flee(None)
        elif self.label:
            self._editor.perform(kind(self.label))

    def flee(self, toward: Square | None) -> None:
        self.is_choosing_a_way = False
        self._intent_shown()
        self._editor.perform(do.Flee(self.label, to=toward))

    def _grid(self, *deeds: type[do.Action]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        for place, deed in enumerate(deeds):
            command = self.commands[deed]
            self._buttons[deed] = made = button(command.text(), command.trigger)
            made.setToolTip(command.toolTip())
            made.setProperty("look", "tight")
            grid.addWidget(made, 0, place)
        return grid

    def _weapons(self, *, off_hand: bool = False) -> dict[str, str]:
        fighter = self._fighter
        names = {
            str(at): tr("Pick up: {name}", name=item_name(item))
            if at in fighter.dropped
            else item_name(item)
            for at, item in wieldable(fighter, off_hand=off_hand).items()
        }
        if not off_hand:
            return {**names, "": tr("bare hands").capitalize()}
        if fighter.item and fighter.item.is_two_handed:
            names = {str(fighter.weapon): item_name(fighter.item), **names}
        return {**names, "": tr("Nothing")}

    def _act_page(self) -> QWidget:
        weapon: Field[Combatant] = Field(
            tr("In hand"),
            lambda each: "" if each.weapon is None else str(each.weapon),
            lambda each, at: do.Ready(each.label, None if at is None else int(at)),
            Choice(options=self._weapons),
        )
        other: Field[Combatant] = Field(
            tr("Other hand"),
            lambda each: "" if (off := each.sheet.hands.off) is None else str(off),
            lambda each, at: do.Ready(each.label, None if at is None else int(at), True),
            Choice(options=partial(self._weapons, off_hand=True)),
        )
        defence: Field[Combatant] = Field(
            tr("Defence"),
            lambda each: each.policy,
            lambda each, policy: do.SetDefence(each.label, policy),
            Choice.of(DEFENCES),
        )
        self.arms = Form(self._carry_out, [(weapon, 6), (other, 5), (defence, 5)])

        aims = {"": tr("Anywhere")} | {
            at: f"{LOCATIONS[at]} {signed(cost)}" for at, cost in AIM_MODIFIERS.items()
        }
        aims |= {key: MANOEUVRES[key] for key in MANOEUVRES}
        self.options = Form(
            self._set_intent,
            [
                setting(
                    "aim",
                    tr("Aim or manoeuvre"),
                    Choice(options=aims),
                    applies=lambda _: not self._shoots,
                ),
                setting(
                    "band",
                    tr("Range"),
                    Choice.of(BANDS, none=tr("As measured")),
                    applies=lambda _: self._shoots,
                ),
                setting("modifier", tr("Modifier"), Number(Modifier, change=True), width=70),
            ],
        )
        self.situation = button(tr("Situation"))
        menu = QMenu(self.situation)
        self._situations = {
            key: action(menu, f"{SITUATIONS[key]} {signed(amount)}", self._back_to_the_board)
            for key, amount in SITUATION_MODIFIERS.items()
        }
        menu.addSeparator()
        self.free = action(menu, tr("Free attack, out of turn"), self._back_to_the_board)
        for each in menu.actions():
            each.setCheckable(not each.isSeparator())
        self.situation.setMenu(menu)
        self.situation.setProperty("look", "tight")
        options = row((self.options, 1), column(None, self.situation), spacing=6)
        # The buttons come first, so that nothing that comes and goes can move them.
        deeds, heal = self._grid(do.Reload, do.Wait, do.Pass, do.Flee), button(tr("Heal"))
        heal.setMenu(HealingMenu(heal, self._editor, lambda: self.label))
        heal.setProperty("look", "tight")
        deeds.addWidget(heal, 0, deeds.columnCount())
        rarer = self._grid(*_RARER_DEEDS)
        return panel(column(deeds, self.arms, options, self.spells, rarer, None, spacing=4))

    def _take_test(self, test: str, modifier: int) -> None:
        self._editor.perform(do.TakeTest(self._board.chosen, test, modifier))

    def _spell_picked(self) -> None:
        self._board.select(self.label)
        self._intent_shown()
        self._back_to_the_board()
        self._complete_spell()

    def _complete_spell(self) -> None:
        """One that has no effect takes what its owner's book says, which is asked for once."""
        editor, cast = self._editor, self.spells.cast_at(self.label)
        if cast is None or not lacks_effects(spell := self._fighter.character.spells[cast.spell]):
            return

        def amend(entry: SpellEntry | None) -> None:
            if entry and (updated := updated_spell(spell, entry)) != spell:
                editor.perform(do.Amend(cast.fighter, cast.spell, spell=updated))

        entry = entry_of_spell(spell, tables_of(editor.store))
        QTimer.singleShot(0, self._board, lambda: offer_to_finish(editor, entry, amend))

    def _cast_on_himself(self) -> None:
        if cast := self.spells.cast_at(self.label):
            self._editor.perform(cast)

    def _set_intent(self, intent: Intent, _: str) -> None:
        self.intent = intent
        self._back_to_the_board()

    def _carry_out(self, deed: do.Action, _: str) -> None:
        self._editor.carry_out(deed)
        self._back_to_the_board()

    def _back_to_the_board(self) -> None:
        """So that its keys work again once a choice is made."""
        self._intent_changed()
        QTimer.singleShot(
            0, self._board, lambda: None if self._editor.prompt.question else self._board.setFocus()
        )

    def _ticked(self) -> tuple[Situation, ...]:
        return tuple(key for key, each in self._situations.items() if each.isChecked())

    def _intent_changed(self) -> None:
        ticked = len(self._ticked()) + self.free.isChecked()
        self.situation.setText(f"{tr('Situation')} ({ticked})" if ticked else tr("Situation"))
        if self.label:
            self.options.show_value(self.intent)

    def forget_intent(self) -> None:
        self.intent, self.is_choosing_a_way = Intent(), False
        self.spells.forget()
        for each in (*self._situations.values(), self.free):
            each.setChecked(False)
        self._intent_changed()

    def attack_on(self, target: str) -> do.Attack:
        intent = self.intent
        chosen, band = (None, intent.band) if self._shoots else (intent.aim, None)
        aim = next((each for each in ALL_LOCATIONS if each == chosen), None)
        return do.Attack(
            self.label,
            target,
            aim,
            self._ticked(),
            intent.modifier,
            band,
            self.free.isChecked(),
            approach=True,
            manoeuvre=next((each for each in get_args(do.Manoeuvre) if each == chosen), None),
        )

    def show(self, name: str) -> None:
        state = self._editor.state
        if name != self.label:
            self.label = name
            self.forget_intent()
        for page in (self.act_page, self.state_page, self.sheet_page):
            page.setEnabled(bool(name) and not self._editor.document.ended)
        self.figures.setVisible(bool(name))
        if not name:
            self.name.setText(tr("Click a fighter"))
            self.wounds.clear()
            self.facts.clear()
            return
        fighter = state[name]
        sheet = fighter.sheet
        loading = None if fighter.weapon is None else fighter.loadings.get(fighter.weapon)
        others = len(self._board.marked - {name})
        self.name.setText(
            tr_count("{name} and {count} other", "{name} and {count} others", others, name=name)
            if others
            else name
        )
        self.wounds.setText(f"{fighter.wounds} / {sheet['w']}")
        self.figures.show_fighter(state, fighter)
        left = None if fighter.weapon is None else fighter.shots_left(fighter.weapon)
        remarks = (
            *state_words(state, fighter),
            tr("Overload") if sheet.overload.value else "",
            loading_text(replace(loading, ammunition=left)) if loading else "",
            f"{tr('MP')}\u00a0{fighter.magic_points}" if fighter.character.spells else "",
        )
        self.facts.setText(" · ".join(filter(None, remarks)) or " ")
        self.arms.show_value(fighter)
        self.spells.show_caster(fighter)
        self.state_page.show_fighter(state, fighter)
        self.sheet_page.show_fighter(state, fighter)
        self.options.show_value(self.intent)
        self.options.refresh()
        offered = open_actions(state, name)
        for deed, made in self._buttons.items():
            made.setEnabled(deed in offered)
            made.setHidden(deed in _RARER_DEEDS and deed not in offered)
