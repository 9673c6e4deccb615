"""Companions and animals, picked from the bestiary or typed."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.character.record import Character, Companion
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.scores_table import score_columns
from escarmouche_gui.widgets.basics import column, panel, row


def companions_page(editor: Editor[Character]) -> QWidget:
    table = editor.list_editor(
        "companions",
        tr("Companions"),
        [
            attribute(Companion, "name", tr("Name"), detail=lambda each: each.note),
            *score_columns("profile", "optional", width=30),
        ],
        tr("No companion. Pick a creature on the left, or type any name there."),
    )
    chooser = Chooser(
        tr("Find or name one"),
        lambda companion: table.append(Message("Add {name}", name=companion.name), companion),
        typed=lambda name: Companion(name=name),
    )

    def offer() -> None:
        creatures = tables_of(editor.store).creatures.values()
        chooser.offer(
            [
                Offer(Companion(name=str(each.name), profile=each.profile), str(each.name))
                for each in creatures
            ]
        )

    chooser.feed(table.rows)
    editor.watch_kind(UserTables, offer)
    note = table.details([attribute(Companion, "note", tr("Note"))])
    return panel(row(chooser.pane(190), (column((table, 1), note, table.bar(), spacing=2), 1)))
