"""Buying gear with the purse."""

from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

import msgspec

from escarmouche.common.dice import Dice
from escarmouche.common.language import Message, labelled, tr
from escarmouche.operations import warhammer as operations
from escarmouche.warhammer.character.armour import mithril_price
from escarmouche.warhammer.character.entry_wording import entry_summary
from escarmouche.warhammer.character.healing_and_buying import buying
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.gear.money import CROWN, Price, money_text
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number
from escarmouche_gui.warhammer.character.spending import settle, shared_purse
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import label, set_look
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog, Question

Quantity = Annotated[int, msgspec.Meta(ge=1, le=9_999)]


@dataclass(frozen=True, slots=True)
class Deal:
    price: int
    count: int = 1
    mithril: bool = False
    is_shared: bool = False

    @property
    def total(self) -> int:
        return self.price * self.count


class BuyDialog(Dialog):
    def __init__(self, editor: Editor[Character], entry: GearEntry) -> None:
        super().__init__(editor, tr("Buy {name}", name=entry.name))
        self._editor, self._item = editor, entry.as_item()
        dice = Dice.parse(entry.price_dice or "0")
        self._usual = max(0, entry.price + CROWN * dice.total(dice.roll(Random())))
        is_metal = bool(entry.armour) and not any(
            msgspec.structs.replace(self._item, mithril=True).contradictions()
        )
        mithril: Field[Deal] = Field(
            tr("Mithril"),
            lambda deal: deal.mithril,
            lambda deal, on: replace(
                deal, mithril=on, price=mithril_price(self._usual)[0] if on else self._usual
            ),
            Flag(),
            applies=lambda _: is_metal,
        )
        price = setting("price", tr("Price of one"), replace(MONEY, kind=Price))
        shared = setting(
            "is_shared",
            tr("Shared purse"),
            Flag(),
            applies=lambda _: shared_purse(editor) is not None,
        )
        self._is_service = entry.category == "service"
        self.form = Form(
            lambda deal, _: self._show(deal),
            [setting("count", tr("Count"), Number(Quantity)), (price, 2), mithril, (shared, 2)],
        )
        self.remark, self.outcome = label("", "muted", wrap=True), label(wrap=True)
        about = label(
            "\n".join(filter(None, (entry.id and entry_summary(entry), str(entry.note)))),
            "muted",
            wrap=True,
        )
        self.lay_out(
            about,
            self.form,
            self.remark,
            self.outcome,
            buttons=(None, self.cancel_button(), self.main_button(tr("Buy"), self._confirm)),
        )
        self.setMinimumWidth(500)
        self._show(Deal(self._usual))

    @property
    def _held(self) -> int:
        owner = (self.deal.is_shared and shared_purse(self._editor)) or self._editor.document
        return owner.purse.total

    def _show(self, deal: Deal) -> None:
        self.deal = deal
        dismiss(self)
        self.form.show_value(deal)
        low, high = map(money_text, mithril_price(self._usual))
        self.remark.setText(
            tr("In mithril it costs {low} to {high}, and only dwarfs make it.", low=low, high=high)
        )
        self.remark.setVisible(deal.mithril)
        purse = self._held
        sums = f"{money_text(purse)} − {money_text(deal.total)} = {money_text(purse - deal.total)}"
        self.outcome.setText(labelled(tr("Purse"), sums))
        set_look(self.outcome, "bad" if deal.total > max(0, purse) else "good")
        self.adjustSize()

    def _confirm(self) -> None:
        short = self.deal.total - self._held
        if short > 0 and self.deal.total:
            text = tr(
                "The purse is {amount} short. The character will be in debt.",
                amount=money_text(short),
            )
            Question(self, tr("Not enough money"), text, tr("Buy anyway"), self._buy).open()
        else:
            self._buy()

    def _buy(self) -> None:
        item = msgspec.structs.replace(self._item, count=self.deal.count, mithril=self.deal.mithril)
        with refusing(self.form):
            character, deal = self._editor.document, self.deal
            bought = character if self._is_service else buying(character, item, 0)
            gesture = Message("Buy {name}", name=item.name)
            made = operations.Deal(item_name(item), deal.count, -deal.total, deal.is_shared)
            settle(self._editor, gesture, bought, made)
            self.accept()
