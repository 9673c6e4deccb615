"""The bearers of a campaign side by side, with their god-weapons and those that lie loose."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer, Campaign, Money, Thrower
from escarmouche.bloodlust.notions import ALL_DESIRES
from escarmouche.bloodlust.sheet_edits import healed, with_experience, with_money
from escarmouche.bloodlust.sheet_rolls import control_roll
from escarmouche.bloodlust.terms import DESIRES
from escarmouche.bloodlust.wording import glance_text, life_text, who_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.sums import total
from escarmouche.common.text import with_minus
from escarmouche.common.values import Modifier
from escarmouche.operations.bloodlust import new_day, set_real_dice, share_out
from escarmouche.reports.bloodlust.bearer import chance_text
from escarmouche_gui.bloodlust.creation_dialog import BearerDialog
from escarmouche_gui.bloodlust.fields import moons_field
from escarmouche_gui.bloodlust.passing import KeptWeapons
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.gifts import Gift, Give
from escarmouche_gui.editing.inputs import Flag, Number
from escarmouche_gui.editing.roll_log import RollLog
from escarmouche_gui.notebook.party_page import PartyPage, SharedPurse
from escarmouche_gui.widgets.basics import button, column, row, tip
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import ComboBox


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    character: Bearer


def _columns() -> list[Field[Member]]:
    def figure(
        name: str, get: Callable[[Bearer], object], width: int, **options: Any
    ) -> Field[Bearer]:
        return Field(name, get, width=width, centred=True, **options)

    def is_armed(bearer: Bearer) -> bool:
        return bearer.god_weapon is not None

    def weapon_detail(bearer: Bearer) -> str:
        experience = bearer.god_weapon.experience if bearer.god_weapon else 0
        return f"{tr('Might')}\u00a0{total(sheet.might(bearer))} · {tr('XP')}\u00a0{experience}"

    columns: list[Field[Bearer]] = [
        Field(
            tr("Name"),
            lambda e: e.name,
            bold=True,
            detail=who_text,
            width=150,
            tip=glance_text,
            tone=lambda e: "muted" if e.dead else "text",
        ),
        figure(
            tr("Life"),
            life_text,
            64,
            meter=lambda e: sheet.life_left(e) / max(1, sheet.life(e)),
            applies=lambda each: not each.dead,
        ),
        figure(tr("Armour"), lambda each: total(sheet.protection(each)), 58),
        Field(
            tr("God-weapon"),
            lambda each: each.god_weapon and each.god_weapon.name,
            bold=True,
            width=170,
            applies=is_armed,
            detail=weapon_detail,
            tip=lambda each: "\n".join(power.name for power in each.powers),
        ),
        figure(tr("Control"), lambda each: chance_text(sheet.control(each)), 66, applies=is_armed),
        *(
            figure(DESIRES[key], partial(sheet.desire, key=key), 76 if key == "reputation" else 62)
            for key in ALL_DESIRES
        ),
        figure(tr("XP"), lambda each: each.experience, 42),
        figure(tr("Money"), lambda each: with_minus(each.money), 64),
    ]
    return [each.through(lambda row: row.character, lambda row, _: row) for each in columns]


class _Experience(Gift):
    def __init__(self, give: Give) -> None:
        super().__init__(give, tr("XP"), Number(Modifier), tr("Award"), "star-outline")
        self.to = ComboBox()
        self.to.setAccessibleName(tr("Experience for"))
        self.to.addItems([tr("To the bearer"), tr("To the god-weapon")])
        self.line.insertWidget(1, self.to, 2)
        QWidget.setTabOrder(self.amount, self.to)

    def gift(self, amount: int) -> tuple[Message, Callable[[Bearer], Bearer]]:
        give = partial(with_experience, amount=amount, to_weapon=bool(self.to.currentIndex()))
        return Message("Award {amount} XP", amount=amount), give


class _Money(Gift):
    def __init__(self, give: Give) -> None:
        super().__init__(give, tr("Money"), Number(Money), tr("Give"), "cash-multiple")

    def gift(self, amount: int) -> tuple[Message, Callable[[Bearer], Bearer]]:
        return Message("Give {amount}", amount=amount), lambda each: with_money(each, amount)


class _Healing(Gift):
    def __init__(self, give: Give) -> None:
        super().__init__(give, tr("Life regained"), Number(Modifier), tr("Heal"), "bandage")

    def gift(self, amount: int) -> tuple[Message, Callable[[Bearer], Bearer]]:
        return Message("Heal {amount} life", amount=amount), lambda each: healed(each, amount)


def new_day_button(editor: Editor[Campaign]) -> QPushButton:
    def pass_a_day() -> None:
        with refusing(made):
            editor.store.run(new_day(editor.store, editor.document_id), editor.document_id)

    made = button(tr("A new day"), pass_a_day, "weather-night")
    made.setToolTip(tip(tr("Every god-weapon has its daily uses again.")))
    return made


class BloodlustPartyPage(PartyPage[Member]):
    def __init__(self, editor: Editor[Campaign]) -> None:
        store = editor.store
        makers = {
            tr("New Bloodlust character…"): lambda: BearerDialog(
                store, self, editor.document
            ).open()
        }
        super().__init__(editor, Bearer, _columns(), makers)
        gifts = row(
            (_Experience(self.give), 3),
            (_Money(self.give), 2),
            (_Healing(self.give), 2),
            spacing=18,
        )
        self.loose = KeptWeapons(
            editor,
            tr("Loose god-weapons"),
            tr("The weapon of a bearer who dies waits here for the next."),
        )
        self._moons = Form(self._set_moons, [moons_field().for_each()])
        self.log = RollLog(editor, tr("Rolls of Control show here."))
        control = button(tr("Roll Control"), self._roll_control, "dice-multiple-outline")
        dice = Form(
            self._set_dice,
            *(
                [self._thrower(*each)]
                for each in (
                    ("heroes", tr("Players throw real dice")),
                    ("foes", tr("I throw real dice for the foes")),
                )
            ),
        )
        editor.watch(dice.show_value)
        purse = SharedPurse(
            editor,
            attribute(Campaign, "money", tr("Shared purse"), Number()),
            lambda: share_out(store, editor.document_id, self.chosen_ids()),
            self._moons,
            dice,
        )
        purse.setFixedWidth(250)
        rolls = column(
            row(control, new_day_button(editor), None, spacing=4), (self.log, 1), spacing=4
        )
        self.lay_out(gifts, row((self.loose, 1), (rolls, 1), purse, spacing=18))

    def member(self, document_id: str, character: Bearer) -> Member:
        return Member(document_id, character)

    def is_playing(self, member: Member) -> bool:
        return member.character.is_for_players and not member.character.dead

    def overspends(self, before: Bearer, after: Bearer) -> bool:
        return after.money < min(0, before.money)

    def show_members(self) -> None:
        super().show_members()
        self._moons.show_value(tuple(each.character for each in self.members))

    def _set_moons(self, edited: tuple[Bearer, ...], name: str) -> None:
        store, ids = self.editor.store, [each.id for each in self.members]
        changes = store.revised(ids, lambda each: replace(each, moons=edited[0].moons))
        store.apply(Message("Edit “{field}”", field=name), changes, owner=self.editor.document_id)

    @staticmethod
    def _thrower(key: str, text: str) -> Field[Campaign]:
        return Field(
            text,
            lambda campaign: key in campaign.real_dice,
            lambda campaign, on: [*(e for e in campaign.real_dice if e != key), *[key] * on],
            Flag(),
            hint=tr("In every fight of this campaign."),
        )

    def _set_dice(self, throwers: list[Thrower], _: str) -> None:
        store, own = self.editor.store, self.editor.document_id
        store.run(set_real_dice(store, own, throwers), own)

    def _roll_control(self) -> None:
        armed = [each.character for each in self.chosen() if each.character.god_weapon]
        with refusing(self.log):
            if not armed:
                raise InputError(Message("None of them bears a god-weapon."))
            self.log.record(
                *(
                    control_roll(each, self.log.random.randint(1, 100), datetime.datetime.now())
                    for each in armed
                )
            )
