"""Preparing what the heroes may find in an encounter."""

from msgspec.structs import replace

from escarmouche.common.language import Message, current_language, tr
from escarmouche.common.values import Count
from escarmouche.exchange.warhammer_names.sheets import Finders
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.fight.encounter import Encounter, Find
from escarmouche.warhammer.gear.items import Item
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import button, card, column, label, row
from escarmouche_gui.widgets.controls import ComboBox
from escarmouche_gui.widgets.dialogs import Dialog


class LootDialog(Dialog):
    """Each change is stored at once. `foe` is the label of the one who was selected, if any."""

    manual_page = "warhammer-maps"

    def __init__(self, editor: Editor[Encounter], foe: str) -> None:
        super().__init__(editor, tr("Loot"))
        self._editor, tables = editor, tables_of(editor.store)
        self._finders = Finders(tables, current_language())
        foes = [
            each.label for each in editor.document.fighters if not each.character.is_for_players
        ]
        self.place = ComboBox()
        self.place.setEditable(True)
        self.place.setAccessibleName(tr("Where"))
        self.place.addItems(list(dict.fromkeys((*(e.place for e in editor.document.loot), *foes))))
        self.place.setEditText(foe if foe in foes else "")
        what: Field[Find] = Field(
            tr("Item"), lambda each: item_name(each.item) if each.item else ""
        )
        columns = [
            attribute(Find, "place", tr("Where"), width=150),
            what,
            attribute(Item, "count", tr("Count"), Number(Count), width=60).within("item"),
            attribute(
                Find, "money", tr("Money"), MONEY, width=110, applies=lambda each: not each.item
            ),
        ]
        self.table = ListEditor(tr("Loot"), columns, self._store, tr("Nothing yet."))
        self.chooser = Chooser(tr("An item, or “12 GC”"), self._add, typed=str)
        self.chooser.is_whole = lambda text: text[:1].isdigit()
        self.chooser.offer([Offer(each, str(each.name)) for each in tables.gear.values()])
        where = label(tr("On a foe, or in a place that you name:"), "caption")
        picking = column(where, self.place, (self.chooser.pane(250), 1), spacing=4)
        self.lay_out(
            (row(picking, (card((self.table, 1), self.table.bar()), 1)), 1),
            buttons=(None, button(tr("Close"), self.accept, primary=True)),
        )
        self.fit(820, 480)
        self.table.show_items(editor.document.loot)
        self.place.setFocus()

    def _store(self, gesture: Message, finds: tuple[Find, ...]) -> None:
        self._editor.edit(gesture, replace(self._editor.document, loot=finds))
        self.table.show_items(finds)

    def _add(self, chosen: GearEntry | str) -> None:
        place = self.place.currentText().strip()
        if isinstance(chosen, str):
            items, money = self._finders.trappings(chosen, [])
        else:
            items, money = (chosen.as_item(),), 0
        finds = [Find(place=place, item=each) for each in items]
        finds += [Find(place=place, money=money)] if money else []
        self._store(
            Message("Edit “{field}”", field=tr("Loot")), (*self._editor.document.loot, *finds)
        )
        self.chooser.search.clear()
