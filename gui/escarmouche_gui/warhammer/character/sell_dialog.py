"""Selling gear."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from escarmouche.common.language import Message, labelled, tr
from escarmouche.operations.warhammer import Deal
from escarmouche.warhammer.character.armour import mithril_price
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.gear.money import Price, money_text
from escarmouche.warhammer.trading import without_lot
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number
from escarmouche_gui.warhammer.character.spending import settle, shared_purse
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog


@dataclass(frozen=True, slots=True)
class Sale:
    price: int
    count: int
    is_shared: bool = False


class SellDialog(Dialog):
    manual_page = "warhammer-campaigns"

    def __init__(self, editor: Editor[Character], place: int) -> None:
        item = editor.document.gear[place]
        super().__init__(editor, tr("Sell {name}", name=item_name(item)))
        self._editor, self._place = editor, place
        entry = tables_of(editor.store).gear.get(item.source)
        price = entry.price if entry else 0
        count = Number(Annotated[int, Meta(ge=1, le=max(1, item.count))])
        self.form = Form(
            lambda sale, _: self._show(sale),
            [
                setting("count", tr("Count"), count),
                (setting("price", tr("Price of one"), replace(MONEY, kind=Price)), 2),
                (
                    setting(
                        "is_shared",
                        tr("Shared purse"),
                        Flag(),
                        applies=lambda _: shared_purse(editor) is not None,
                    ),
                    2,
                ),
            ],
        )
        advice = label(
            tr("This is the price of a new one. Type what the buyer offers."), "muted", wrap=True
        )
        self.outcome = label("", "good", wrap=True)
        sell = self.main_button(tr("Sell"), self._sell)
        self.lay_out(advice, self.form, self.outcome, buttons=(None, self.cancel_button(), sell))
        self.setMinimumWidth(500)
        advice.setVisible(price > 0)
        self._show(Sale(mithril_price(price)[0] if item.mithril else price, max(1, item.count)))

    def _show(self, sale: Sale) -> None:
        self.sale, gain = sale, sale.price * sale.count
        dismiss(self)
        self.form.show_value(sale)
        owner = (sale.is_shared and shared_purse(self._editor)) or self._editor.document
        held = owner.purse.total
        sums = f"{money_text(held)} + {money_text(gain)} = {money_text(held + gain)}"
        self.outcome.setText(labelled(tr("Purse"), sums))

    def _sell(self) -> None:
        sale, character = self.sale, self._editor.document
        with refusing(self.form):
            gesture = Message("Sell {name}", name=(name := item_name(character.gear[self._place])))
            sold = without_lot(character, {self._place: sale.count})
            deal = Deal(name, sale.count, sale.price * sale.count, sale.is_shared, is_sale=True)
            settle(self._editor, gesture, sold, deal)
            self.accept()
