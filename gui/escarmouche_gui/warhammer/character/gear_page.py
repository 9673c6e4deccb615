"""A character's gear: picked from the tables or typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, labelled, number_text, tr
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.ammunition import in_pieces, shots_left, supplies
from escarmouche.warhammer.character.armour import LEATHER_THRESHOLDS
from escarmouche.warhammer.character.encumbrance import item_load
from escarmouche.warhammer.character.entry_wording import entry_summary
from escarmouche.warhammer.character.finishing import entry_of_item
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.training import with_handling
from escarmouche.warhammer.character.wording import gear_summary
from escarmouche.warhammer.content.catalogue import UserTables, item_name
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.gear.hands import (
    Hands,
    fits_the_off_hand,
    hands_of,
    with_main_hand,
    with_off_hand,
)
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Purse, with_amount
from escarmouche.warhammer.terms import ITEM_STATES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.warhammer.character.buy_dialog import BuyDialog
from escarmouche_gui.warhammer.character.exchange_dialog import ExchangeDialog
from escarmouche_gui.warhammer.character.sell_dialog import SellDialog
from escarmouche_gui.warhammer.effects_editor import EffectsRow
from escarmouche_gui.warhammer.finishing_dialog import FinishingDialog, book_button
from escarmouche_gui.warhammer.gear_fields import (
    GEAR_GLYPHS,
    handling_fields,
    kind_field,
    part_fields,
)
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, column, row, set_look, tip

_MITHRIL_COLUMN = 5


class _Grasp(NamedTuple):
    """A tick, or its removal, in the column of a hand."""

    hand: int
    holds: bool


def _may_be_mithril(item: Item) -> bool:
    return item.mithril or bool(item.armour and item.armour.material not in LEATHER_THRESHOLDS)


class GearPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._hands = Hands()
        self._editor = editor
        self.chooser = Chooser(
            tr("Find or name an item"),
            self.add,
            typed=lambda name: GearEntry(id="", name=Term(name)),
        )
        self.table = ListEditor(
            tr("Gear"),
            self._columns(),
            self._store,
            tr("No gear yet. Pick some on the left, or type any name there and press Enter."),
            ordered=True,
        )
        self.update_button = button(tr("Update from the tables"), self._update, "update")
        self.update_button.setToolTip(
            tip(tr("The tables say which of these weapons take two hands or a skill."))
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
            [kind_field(), (attribute(Item, "note", tr("Note")), 2), *handling_fields()],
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
        bar = self.table.bar(purse, column(None, trade))
        owned = column((self.table, 1), self.update_button, bar, spacing=2)
        lists = row(self.chooser.pane(204, buy), (owned, 1))
        effects = EffectsRow(self.table, item_name, with_words=False)
        book = book_button(editor, self.table, lambda item: entry_of_item(item, self._tables))
        extras = column(None, book, effects, spacing=2)
        self.setLayout(column((lists, 1), row((self.details, 1), extras), spacing=4))
        self.table.selected.connect(
            lambda: self.sell.setEnabled(len(self.table.selection.places) == 1)
        )
        self.sell.setEnabled(False)
        self.chooser.feed(self.table.rows)
        editor.watch_kind(UserTables, self._offer)
        editor.watch(self._show)

    def _show(self, character: Character) -> None:
        self._hands = hands_of(character.gear)
        self.table.show_items(character.gear)
        self.table.refit()
        self.table.setColumnHidden(_MITHRIL_COLUMN, not any(map(_may_be_mithril, character.gear)))
        self.update_button.setHidden(with_handling(character, self._tables) == character)

    def _store(self, gesture: Message, rows: tuple[Item | _Grasp, ...]) -> None:
        """A tick in a hand's column may change several items."""
        gear = self._editor.document.gear
        grasps = [(at, each) for at, each in enumerate(rows) if isinstance(each, _Grasp)]
        for at, (hand, holds) in grasps:
            gear = (with_main_hand, with_off_hand)[hand](gear, at if holds else None)
        self._editor.edit(gesture, self._editor.changed(gear=gear if grasps else rows))

    def _is_in(self, hand: int, item: Item) -> bool:
        place, gear = self._hands[hand], self.table.items
        return place is not None and place < len(gear) and gear[place] is item

    def _hand(self, hand: int, name: str, hint: str, fits: Callable[[Item], bool]) -> Field[Item]:
        return Field(
            name,
            partial(self._is_in, hand),
            lambda _, holds: _Grasp(hand, holds),
            Flag(),
            width=50,
            hint=hint,
            applies=lambda item: item.is_at_hand and fits(item),
        )

    def _about(self, item: Item) -> str:
        left = (
            shots_left(self._editor.document.gear, item)
            if supplies(self._editor.document.gear, item)
            else None
        )
        shots = "" if left is None else labelled(tr("ammunition"), left)
        return " · ".join(filter(None, (gear_summary(item), shots, item.note)))

    def _update(self) -> None:
        updated = with_handling(self._editor.document, self._tables)
        self._editor.attempt(Message("Update from the tables"), updated)

    def _offer(self) -> None:
        self._tables = tables = tables_of(self._editor.store)
        packs = tables.pack_names("gear")
        self.chooser.offer(
            [
                Offer(entry, str(entry.name), entry_summary(entry), pack=packs.get(key, ""))
                for key, entry in tables.gear.items()
            ]
        )

    def _buy(self) -> None:
        """A price that no table has is asked for first, and kept."""
        if (offer := self.chooser.current) is None:
            return
        entry = (
            offer.value if offer.value.id else entry_of_item(offer.value.as_item(), self._tables)
        )
        if entry.has_price:
            BuyDialog(self._editor, entry).open()
        else:
            FinishingDialog(
                self._editor, entry, lambda priced: BuyDialog(self._editor, priced).open(), "price"
            ).open()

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
            bold=lambda item: any(self._is_in(hand, item) for hand in (0, 1)),
            glyph=lambda item: GEAR_GLYPHS[item.kind],
            detail=lambda item: self._about(item),
            tone=lambda item: "text" if item.is_at_hand else "muted",
        )
        state = attribute(Item, "state", tr("Where"), Choice.of(ITEM_STATES), width=92)
        return [
            replace(name, get=item_name),
            self._hand(0, tr("Hand 1"), tr("His weapon hand."), lambda item: item.is_arm),
            self._hand(1, tr("Hand 2"), tr("His other hand."), fits_the_off_hand),
            attribute(Item, "count", tr("Count"), Number(), width=50),
            attribute(
                Item,
                "weight",
                tr("Weight"),
                Number(),
                width=50,
                hint=tr("For one, before mithril."),
            ),
            attribute(Item, "mithril", tr("Mithril"), width=48, applies=_may_be_mithril),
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
        self.table.append(Message("Add {name}", name=entry.name), in_pieces(entry.as_item()))
