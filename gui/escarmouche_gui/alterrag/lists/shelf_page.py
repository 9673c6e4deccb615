"""How many models of each profile the player owns, and has painted."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.profiles import Faction, Profile, Stock
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche_gui.alterrag.search_box import search_box
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import column, label, panel, row

ShelfRow = tuple[Profile, Stock]


def shelf_page(editor: Editor[Faction]) -> QWidget:
    def stored(entry: ShelfRow, stock: Stock) -> Faction:
        if stock.owned is not None and (stock.painted or 0) > stock.owned:
            raise InputError(Message("More models cannot be painted than are owned."))
        return replace(editor.document, shelf={**editor.document.shelf, entry[0].id: stock})

    def count(name: str, title: str) -> Field[ShelfRow]:
        return attribute(Stock, name, title, Number(), width=100).through(
            lambda entry: entry[1], stored
        )

    def share(entry: ShelfRow) -> float:
        return (entry[1].painted or 0) / (entry[1].owned or 1)

    columns: list[Field[ShelfRow]] = [
        Field(tr("Profile"), lambda entry: entry[0].name, bold=True),
        count("owned", tr("Owned")),
        count("painted", tr("Painted")),
        Field(
            "",
            lambda entry: f"{share(entry):.0%}".replace("%", "\u00a0%"),
            width=160,
            centred=True,
            meter=share,
            applies=lambda entry: bool(entry[1].owned),
        ),
    ]
    rows = RowsModel(
        None,
        columns,
        lambda _, faction, name: editor.edit_field(faction, name),
        identity=lambda entry: entry[0].id,
    )
    table = Table(rows, tr("Shelf"), searched=lambda entry: entry[0].name)
    search = search_box(table, tr("Search the shelf"))
    editor.watch(
        lambda faction: rows.set_rows(
            [(card, faction.shelf.get(card.id, Stock())) for card in faction.profiles]
        )
    )
    advice = label(
        tr("A list that needs more gets a warning. An empty cell is not checked."), "muted"
    )
    return panel(column(row(search, advice, None), (table, 1)))
