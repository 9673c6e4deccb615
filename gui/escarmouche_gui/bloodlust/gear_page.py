"""A bearer's money, and what he carries besides his weapons."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.bloodlust.character import Bearer, Belonging
from escarmouche.bloodlust.sheet_edits import with_belonging
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Name
from escarmouche.operations.bloodlust import hand_over
from escarmouche_gui.bloodlust.passing import others_around
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.inputs import Number, Text
from escarmouche_gui.widgets.basics import action, column, menu_button, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import prompted_edit


def gear_page(editor: Editor[Bearer]) -> QWidget:
    field = partial(attribute, Belonging)
    columns = [
        field("name", tr("Gear"), bold=True),
        field("count", tr("How many"), Number(), width=80),
        field("note", tr("Note")),
    ]
    gear = editor.list_editor(
        "gear", tr("Gear"), columns, tr("No gear yet. Type a name above, and press Enter.")
    )
    new = prompted_edit(tr("Name something that he carries"))

    def add() -> None:
        with refusing(new):
            name = Text(Name).read(new.text())
            editor.edit(
                Message("Add {name}", name=name),
                with_belonging(editor.document, Belonging(name=name)),
            )
            new.show_stored("")

    def give(taker_id: str) -> None:
        with refusing(gear):
            step = hand_over(editor.store, editor.document_id, gear.selection.numbers, taker_id)
            editor.store.run(step, editor.document_id)

    def offer_takers(menu: QMenu) -> None:
        for key, each in others_around(editor).items():
            action(menu, each.name, partial(give, key), "account")

    new.returnPressed.connect(add)
    hand = menu_button(tr("Hand over"), offer_takers, "hand-extended-outline")
    hand.setEnabled(False)
    gear.selected.connect(lambda: hand.setEnabled(bool(gear.selection.numbers)))
    money = editor.form([attribute(Bearer, "money", tr("Money"), Number(), width=140)])
    return panel(column(row(money, (column(None, new), 1)), (gear, 1), gear.bar(hand), spacing=6))
