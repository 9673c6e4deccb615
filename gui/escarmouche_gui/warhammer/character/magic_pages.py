"""Spells and companions, both typed by the user."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.character.record import Character, Companion, Spell
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.effects.any_effect import described
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.warhammer.effects_editor import EffectsRow
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.scores_table import score_columns
from escarmouche_gui.widgets.basics import button, column, panel, row


def magic_page(editor: Editor[Character]) -> QWidget:
    points = editor.form(
        [
            attribute(Character, "magic_points", tr("Magic points"), Number(), width=120),
            attribute(Character, "power_level", tr("Power level"), Number(), width=120),
        ]
    )
    spells = editor.list_editor(
        "spells",
        tr("Spells"),
        [
            attribute(Spell, "name", tr("Spell"), width=140, bold=True),
            attribute(Spell, "level", tr("Level"), width=50, centred=True),
            attribute(Spell, "cost", tr("MP"), width=44, centred=True, hint=tr("Magic points")),
            attribute(Spell, "range", tr("Range"), width=80, centred=True),
            attribute(Spell, "duration", tr("Duration"), width=90, centred=True),
            attribute(Spell, "ingredients", tr("Ingredients"), width=130),
            attribute(Spell, "effect", tr("Effect"), detail=lambda each: described(each.effects)),
            attribute(
                Spell,
                "in_force",
                tr("In force"),
                width=62,
                hint=tr("While this is ticked, the spell's effects count for its caster."),
                applies=lambda each: bool(each.effects),
            ),
        ],
        tr("No spell. Add one, and type it in from your rulebook."),
    )
    add = button(
        tr("Add a spell"),
        lambda: spells.append(Message("Add a spell"), Spell(name=tr("Spell")), then_edit=True),
        "plus",
    )
    effects = EffectsRow(spells, lambda spell: spell.name)
    return panel(column(row(points, None), (spells, 1), spells.bar(add, (effects, 9)), spacing=4))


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
