"""Casting a spell, and meditating."""

import datetime
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from msgspec import Meta
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton

from escarmouche.common.dice import Dice
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.rolls import Roll
from escarmouche.common.values import Count
from escarmouche.operations.healing import Remedy, most_hurt, party_of
from escarmouche.operations.rolls import keep_rolls
from escarmouche.warhammer.character import magic
from escarmouche.warhammer.character.finishing import entry_of_spell, lacks_effects
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.character.remedies import healing_dice
from escarmouche.warhammer.character.skills import skill_id
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number, Text
from escarmouche_gui.warhammer.character.healing_dialog import give_care, patient_field
from escarmouche_gui.warhammer.finishing_dialog import offer_to_finish
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, label, set_look
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.facts import Facts


class _MagicDialog(Dialog):
    """It stays open once the dice are thrown, to show what they gave."""

    manual_page = "warhammer-magic"

    def __init__(self, editor: Editor[Character], title: str) -> None:
        super().__init__(editor, title)
        self._editor = editor
        self.outcome = label(wrap=True)
        self.setMinimumWidth(520)

    def _store(
        self, gesture: Message, character: Character, text: str, sums: str, works: bool
    ) -> None:
        self._editor.edit(gesture, character)
        self.outcome.setText("\n".join(filter(None, (text, sums))))
        set_look(self.outcome, "good" if works else "bad")
        self.adjustSize()
        roll = Roll(when=datetime.datetime.now(), text=text, sums=sums, passed=works)
        keep_rolls(self._editor.store.library, self._editor.document_id, [roll])

    def _close_button(self) -> QPushButton:
        return button(tr("Close"), self.accept)


@dataclass(frozen=True, slots=True)
class Attempt:
    spell: str
    cost: int
    dice: str = ""
    patient: str = ""
    healing: str = ""


class CastDialog(_MagicDialog):
    def __init__(self, editor: Editor[Character], index: int) -> None:
        super().__init__(editor, tr("Cast a spell"))
        self._party = party_of(editor.store, editor.document_id)
        names = Choice(options={str(at): each.name for at, each in enumerate(self._spells)})
        spell: Field[Attempt] = Field(
            tr("Spell"), lambda each: each.spell, lambda _, at: self._picked(int(at)), names
        )
        dice = setting(
            "dice",
            tr("Your 2D6"),
            Text(),
            hint=tr("or let it roll"),
            applies=lambda _: magic.needs_a_roll(editor.document),
        )
        healing = setting(
            "healing",
            tr("Your healing dice"),
            Text(),
            hint=tr("or let it roll"),
            applies=self._heals,
        )
        self.form = Form(
            lambda attempt, _: self._show(attempt),
            [(spell, 3), setting("cost", tr("MP"), Number(Count)), dice],
            [(patient_field(lambda: self._party, self._heals), 3), healing],
        )
        self.facts = Facts()
        cast = self.main_button(tr("Cast"), self._cast, "auto-fix")
        self.lay_out(
            self.form, self.facts, self.outcome, buttons=(None, self._close_button(), cast)
        )
        self._show(self._attempt_at(index))

    @property
    def _spells(self) -> list[Spell]:
        return [magic.as_shown(each) for each in self._editor.document.spells]

    def _heals(self, attempt: Attempt) -> bool:
        return bool(healing_dice(terms_of(self._spells[int(attempt.spell)]).spell.effects))

    def _attempt_at(self, index: int) -> Attempt:
        cost = magic.usual_cost(terms_of(self._spells[index]).spell) or 0
        return Attempt(str(index), cost, patient=most_hurt(self._party))

    def _picked(self, index: int) -> Attempt:
        QTimer.singleShot(0, self, self._offer_to_finish)
        return self._attempt_at(index)

    def open_and_offer(self) -> None:
        self.open()
        self._offer_to_finish()

    def _offer_to_finish(self) -> None:
        if lacks_effects(spell := self._editor.document.spells[int(self.attempt.spell)]):
            entry = entry_of_spell(spell, tables_of(self._editor.store))
            offer_to_finish(self._editor, entry, lambda _: self._show(self.attempt), self)

    def _heal(self, attempt: Attempt) -> None:
        remedy = Remedy(self._editor.document_id, "spell", int(attempt.spell), attempt.cost)
        typed = {"test": attempt.dice, "healing": attempt.healing}
        give_care(self._editor, attempt.patient, remedy, typed, self.outcome)
        self._party = party_of(self._editor.store, self._editor.document_id)
        self._show(replace(attempt, dice="", healing=""))

    def _show(self, attempt: Attempt) -> None:
        self.attempt, character = attempt, self._editor.document
        dismiss(self)
        self.form.show_value(attempt)
        spell, points = self._spells[int(attempt.spell)], character.magic_points or 0
        roll = tr(
            "{points} left: a 2D6 must not pass that. The cost is paid either way.", points=points
        )
        sure = tr("{points} left: with 12 or more, there is no roll.", points=points)
        self.facts.show_facts(
            [
                (tr("Effect"), magic.effect_text(spell)),
                (tr("Range"), magic.range_text(spell.range)),
                (tr("Duration"), spell.duration),
                (tr("Ingredients"), spell.ingredients),
                (tr("Magic points"), roll if magic.needs_a_roll(character) else sure),
            ]
        )

    def _cast(self) -> None:
        character, attempt, dice = self._editor.document, self.attempt, magic.CASTING_DICE
        name = self._spells[index := int(attempt.spell)].name
        with refusing(self.form):
            if self._heals(attempt):
                self._heal(attempt)
                return
            roll = sum(dice.read(attempt.dice) if attempt.dice else dice.roll(Random()))
            casting = magic.cast(character, index, attempt.cost, roll)
            values = {"name": name, "cost": attempt.cost}
            text = (
                tr("{name} is cast, for {cost} MP", **values)
                if casting.works
                else tr("{name} fails, and {cost} MP are lost", **values)
            )
            sums = tr("2D6: {roll} against {points}", roll=roll, points=character.magic_points or 0)
            gesture = Message("Cast {name}", name=name)
            self._store(
                gesture,
                casting.character,
                text,
                sums * magic.needs_a_roll(character),
                casting.works,
            )
            self._show(replace(attempt, dice=""))


class MeditationDialog(_MagicDialog):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__(editor, tr("Meditate"))
        self.points = magic.points_spent(editor.document)
        wanted: Field[int] = Field(
            tr("Magic points to regain"),
            int,
            lambda _, points: points,
            Number(Annotated[int, Meta(ge=1, le=max(1, self.points))]),
        )
        self.form = Form(lambda points, _: self._show(points), [wanted])
        rule = label(
            tr("Each point takes D6 minutes, during which he counts as prone."), "muted", wrap=True
        )
        if "meditation" not in map(skill_id, editor.document.skills):
            self.outcome.setText(tr("The character lacks the Meditation skill."))
            set_look(self.outcome, "warning")
        self.begin = self.main_button(tr("Meditate"), self._meditate)
        self.lay_out(
            self.form, rule, self.outcome, buttons=(None, self._close_button(), self.begin)
        )
        self._show(self.points)

    def _show(self, points: int) -> None:
        self.points = points
        self.form.show_value(points)

    def _meditate(self) -> None:
        dice = Dice(self.points, magic.MEDITATION_DICE.sides)
        minutes = sum(dice.roll(Random()))
        text = tr("{points} MP regained in {minutes} minutes", points=self.points, minutes=minutes)
        with refusing(self.form):
            rested = magic.with_points_back(self._editor.document, self.points)
            self._store(Message("Meditate"), rested, text, labelled(dice, minutes), True)
            self.begin.setEnabled(False)
