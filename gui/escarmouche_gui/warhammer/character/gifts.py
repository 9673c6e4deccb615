"""Giving experience, money or healing, to one character or to several."""

import datetime
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.values import Modifier
from escarmouche.warhammer.character.careers import with_entry
from escarmouche.warhammer.character.healing_and_buying import healed, paid
from escarmouche.warhammer.character.record import Character, Experience, LedgerEntry
from escarmouche.warhammer.gear.money import money_text
from escarmouche_gui.editing.gifts import Gift, Give
from escarmouche_gui.editing.inputs import Number, Text
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.controls import prompted_edit


class ExperienceGift(Gift):
    def __init__(self, give: Give) -> None:
        super().__init__(give, tr("XP"), Number(Experience), tr("Award"), "star-outline")
        self.reason = prompted_edit(tr("Reason"))
        self.reason.returnPressed.connect(self.send)
        self.line.insertWidget(1, self.reason, 3)
        QWidget.setTabOrder(self.amount, self.reason)

    def gift(self, amount: int) -> tuple[Message, Callable[[Character], Character]]:
        entry = LedgerEntry(
            date=datetime.date.today(), amount=amount, note=Text().read(self.reason.text())
        )
        self.reason.show_stored("")
        return Message("Award {amount} XP", amount=amount), lambda each: with_entry(each, entry)


class MoneyGift(Gift):
    def __init__(self, give: Give) -> None:
        super().__init__(give, tr("Sum, as 5 GC 2 SS"), MONEY, tr("Give"), "cash-multiple")

    def gift(self, amount: int) -> tuple[Message, Callable[[Character], Character]]:
        return Message("Give {amount}", amount=money_text(amount)), lambda each: paid(each, amount)


class HealingGift(Gift):
    def __init__(self, give: Give) -> None:
        super().__init__(give, tr("Wounds healed"), Number(Modifier), tr("Heal"), "bandage")

    def gift(self, amount: int) -> tuple[Message, Callable[[Character], Character]]:
        return Message("Heal {amount} W", amount=amount), lambda each: healed(each, amount)
