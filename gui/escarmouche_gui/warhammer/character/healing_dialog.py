"""Healing between fights: a patient, and a skill, a potion or a spell of anyone in the party."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from PySide6.QtWidgets import QLabel

from escarmouche.common.caching import cached_by_identity
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.referee import TypedOrRolled
from escarmouche.common.rolls import Roll
from escarmouche.operations.healing import Remedy, dice_of, heal, party_of, remedies_of
from escarmouche.operations.rolls import keep_rolls
from escarmouche.warhammer.character.finishing import entry_of_item
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Text
from escarmouche_gui.warhammer.finishing_dialog import FinishingDialog
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, label, set_look
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog


@cached_by_identity(256)
def _with_wounds(character: Character) -> str:
    sheet = derive(character)
    return f"{character.name} ({sheet.wounds} / {sheet['w']})"


def patient_field(
    party: Callable[[], Mapping[str, Character]], applies: Callable[[Any], bool] | None = None
) -> Field[Any]:
    def names() -> dict[str, str]:
        return {key: _with_wounds(each) for key, each in party().items()}

    return setting("patient", tr("Patient"), Choice(options=names), applies=applies)


def give_care(
    editor: Editor[Any], patient: str, remedy: Remedy, typed: Mapping[str, str], outcome: QLabel
) -> None:
    """Store the healing, and show and log what came of it."""
    cure = heal(editor.store, patient, remedy, TypedOrRolled(Random(), typed))
    editor.store.run(cure.step, editor.document_id)
    outcome.setText("\n".join(filter(None, (cure.text, cure.sums))))
    set_look(outcome, "good" if cure.works else "bad")
    roll = Roll(when=datetime.datetime.now(), text=cure.text, sums=cure.sums, passed=cure.works)
    keep_rolls(editor.store.library, editor.document_id, [roll])


@dataclass(frozen=True, slots=True)
class _Care:
    patient: str
    remedy: str | None = None
    test: str = ""
    healing: str = ""


class HealingDialog(Dialog):
    """It stays open once the dice are thrown, to show what they gave."""

    manual_page = "warhammer-perils"

    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__(editor, tr("Heal"))
        self._editor = editor
        self._load()
        remedies = Choice(options=lambda: {key: name for key, (_, name) in self._remedies.items()})
        hint = tr("or let it roll")
        self.form = Form(
            lambda care, _: self._show(care),
            [patient_field(lambda: self._party), setting("remedy", tr("With"), remedies)],
            [
                setting("test", tr("Your test dice"), Text(), hint=hint, applies=self._has_a_test),
                setting("healing", tr("Your healing dice"), Text(), hint=hint),
            ],
        )
        self.outcome = label(wrap=True)
        self.lay_out(
            self.form,
            self.outcome,
            None,
            buttons=(
                None,
                button(tr("Close"), self.accept),
                self.main_button(tr("Heal"), self._heal, "bandage"),
            ),
        )
        self.fit(640, 300)
        self._show(_Care(editor.document_id))

    def _load(self) -> None:
        self._party = party_of(self._editor.store, self._editor.document_id)
        self._remedies = {
            f"{key} {remedy.means} {remedy.place}": (remedy, labelled(healer.name, name))
            for key, healer in self._party.items()
            for remedy, name in remedies_of(key, healer)
        }

    def _has_a_test(self, care: _Care) -> bool:
        remedy = self._remedies[care.remedy][0] if care.remedy in self._remedies else None
        return remedy is not None and dice_of(self._party[remedy.healer], remedy)[0] is not None

    def _show(self, care: _Care) -> None:
        if care.remedy not in self._remedies:
            care = replace(care, remedy=next(iter(self._remedies), None))
        self._care = care
        dismiss(self)
        self.form.show_value(care)

    def _heal(self) -> None:
        care = self._care
        with refusing(self.form):
            if care.remedy is None:
                raise InputError(
                    Message("Nobody in the party has a skill, potion or spell that heals.")
                )
            remedy = self._remedies[care.remedy][0]
            if not dice_of(healer := self._party[remedy.healer], remedy)[1]:
                entry = entry_of_item(healer.gear[remedy.place], tables_of(self._editor.store))
                FinishingDialog(self._editor, entry, lambda _: self._load(), "healing", self).open()
                return
            typed = {"test": care.test, "healing": care.healing}
            give_care(self._editor, care.patient, remedy, typed, self.outcome)
            self._load()
            self._show(replace(care, test="", healing=""))
