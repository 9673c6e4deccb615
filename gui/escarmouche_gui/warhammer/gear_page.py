"""A character's gear: picked from the tables or typed."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, number_text, tr
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.encumbrance import item_load
from escarmouche.warhammer.gear import Item, readied_weapon
from escarmouche.warhammer.tables import item_name, shipped_gear
from escarmouche.warhammer.terms import ITEM_STATES
from escarmouche.warhammer.wording import gear_summary
from escarmouche_gui.warhammer.gear_fields import kind_field, part_fields
from escarmouche_gui.widgets.basics import button, column, label, panel, row
from escarmouche_gui.widgets.chooser import Chooser, Offer
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.fields import Field, attribute
from escarmouche_gui.widgets.form import Form
from escarmouche_gui.widgets.inputs import Choice, Number
from escarmouche_gui.widgets.list_editor import ListEditor

GEAR_GLYPHS = {
    "weapon": "sword",
    "missile": "bow-arrow",
    "armour": "shield-half-full",
    "other": "sack",
}


class GearPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._editor = editor
        self.chooser = Chooser(
            tr("Find or name an item"), self.add, typed=lambda name: Item(name=name)
        )
        self.chooser.offer(
            [
                Offer(entry.as_item(), str(entry.name), gear_summary(entry))
                for entry in shipped_gear().values()
            ]
        )
        self.table = ListEditor(
            tr("Gear"),
            self._columns(),
            lambda gesture, gear: editor.edit(gesture, editor.changed(gear=gear)),
            tr("No gear yet. Pick some on the left, or type any name there and press Enter."),
            ordered=True,
        )
        self.details = Form(
            lambda item, name: self.table.replace_selected([item], name),
            [kind_field(), (attribute(Item, "note", tr("Note")), 3)],
            part_fields(),
        )
        left = panel(
            column(
                (self.chooser, 1), button(tr("Add"), self.chooser.choose_current, "plus"), spacing=4
            )
        )
        left.setFixedWidth(200)
        advice = label(tr("The first weapon is the one in hand."), "small")
        self.setLayout(
            column(
                (row(left, (column((self.table, 1), self.table.bar(advice), spacing=2), 1)), 1),
                self.details,
            )
        )
        self.table.selected.connect(self._show_details)
        editor.watch(self._show)

    def _columns(self) -> list[Field[Item]]:
        name = attribute(
            Item,
            "name",
            tr("Item"),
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

    def add(self, item: Item) -> None:
        self.table.append(Message("Add {name}", name=item.name), item)

    def _show(self, character: Character) -> None:
        self.table.show_items(character.gear)
        self._show_details()

    def _show_details(self) -> None:
        items = self.table.selection.values
        self.details.setHidden(len(items) != 1)
        if len(items) == 1:
            self.details.show_value(items[0])
