"""A character's gear: picked from the tables or typed."""

from dataclasses import replace

import msgspec
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, number_text, tr
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.encumbrance import item_load
from escarmouche.warhammer.character.entry_wording import entry_summary
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.wording import gear_summary
from escarmouche.warhammer.content.catalogue import UserTables, item_name
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.gear.items import Item, readied_weapon
from escarmouche.warhammer.gear.money import Purse, with_amount
from escarmouche.warhammer.terms import ITEM_STATES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.warhammer.character.buy_dialog import BuyDialog
from escarmouche_gui.warhammer.character.exchange_dialog import ExchangeDialog
from escarmouche_gui.warhammer.character.sell_dialog import SellDialog
from escarmouche_gui.warhammer.effects_editor import EffectsRow
from escarmouche_gui.warhammer.gear_fields import GEAR_GLYPHS, kind_field, part_fields
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, column, row, set_look


class GearPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._editor = editor
        self.chooser = Chooser(
            tr("Find or name an item"),
            self.add,
            typed=lambda name: GearEntry(id="", name=Term(name)),
        )
        self.table = editor.list_editor(
            "gear",
            tr("Gear"),
            self._columns(),
            tr("No gear yet. Pick some on the left, or type any name there and press Enter."),
        )
        purse = editor.form(
            [
                attribute(Purse, name, text, Number(), width=56).through(
                    lambda character: character.purse,
                    lambda character, purse: msgspec.structs.replace(
                        character, purse=with_amount(purse, 0)
                    ),
                )
                for name, text in (
                    ("crowns", tr("Crowns")),
                    ("pistoles", tr("Shillings")),
                    ("sous", tr("Pennies")),
                )
            ]
        )
        self.details = self.table.details(
            [kind_field(), (attribute(Item, "note", tr("Note")), 3)],
            part_fields(),
        )
        buy = button(tr("Buy…"), self._buy, "cart-outline")
        self.sell = button(tr("Sell…"), self._sell)
        loot = button(
            tr("Loot…"), lambda: ExchangeDialog(editor, receiver=editor.document_id).open()
        )
        deals = (self.sell, button(tr("Give…"), self._give), loot)
        for each in deals:
            set_look(each, "tight")
        trade = row(*deals, spacing=2)
        owned = column((self.table, 1), self.table.bar(purse, column(None, trade)), spacing=2)
        lists = row(self.chooser.pane(204, buy), (owned, 1))
        effects = EffectsRow(self.table, item_name, with_words=False)
        self.setLayout(column((lists, 1), row((self.details, 1), column(None, effects)), spacing=4))
        self.table.selected.connect(
            lambda: self.sell.setEnabled(len(self.table.selection.places) == 1)
        )
        self.sell.setEnabled(False)
        self.chooser.feed(self.table.rows)
        editor.watch_kind(UserTables, self._offer)

    def _offer(self) -> None:
        tables = tables_of(self._editor.store)
        packs = tables.pack_names("gear")
        self.chooser.offer(
            [
                Offer(entry, str(entry.name), entry_summary(entry), pack=packs.get(key, ""))
                for key, entry in tables.gear.items()
            ]
        )

    def _buy(self) -> None:
        if offer := self.chooser.current:
            BuyDialog(self._editor, offer.value).open()

    def _sell(self) -> None:
        SellDialog(self._editor, self.table.selection.numbers[0]).open()

    def _give(self) -> None:
        place = next(iter(self.table.selection.numbers), None)
        ExchangeDialog(self._editor, giver=self._editor.document_id, place=place).open()

    def _columns(self) -> list[Field[Item]]:
        name = attribute(
            Item,
            "name",
            tr("Item"),
            hint=tr("The first melee weapon is the one in hand."),
            bold=lambda item: item == readied_weapon(self._editor.document.gear),
            glyph=lambda item: GEAR_GLYPHS[item.kind],
            detail=lambda item: " · ".join(filter(None, (gear_summary(item), item.note))),
            tone=lambda item: "text" if item.is_at_hand else "muted",
        )
        state = attribute(Item, "state", tr("Where"), Choice.of(ITEM_STATES), width=92)
        return [
            replace(name, get=item_name),
            attribute(Item, "count", tr("Count"), Number(), width=50),
            attribute(
                Item,
                "weight",
                tr("Weight"),
                Number(),
                width=50,
                hint=tr("For one, before mithril."),
            ),
            attribute(Item, "mithril", tr("Mithril"), width=48),
            replace(state, get=lambda item: item.placement),
            Field(
                tr("Enc."),
                lambda item: number_text(item.load),
                width=46,
                centred=True,
                bold=True,
                tip=lambda item: str(item_load(item)),
            ),
        ]

    def add(self, entry: GearEntry) -> None:
        self.table.append(Message("Add {name}", name=entry.name), entry.as_item())
