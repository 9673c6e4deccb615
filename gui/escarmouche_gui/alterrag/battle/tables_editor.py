"""The two base tables and the glossary, which the player fills in from the rulebook."""

from functools import partial

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.abilities import ability_key
from escarmouche.alterrag.catalogue.rulebook import (
    Column,
    Definition,
    Known,
    glossary,
    known_name,
)
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.unit_totals import muster
from escarmouche.alterrag.terms import TABLES
from escarmouche.common.audience import players_copy
from escarmouche.common.language import Message, tr
from escarmouche.operations.alterrag import own_tables
from escarmouche_gui.alterrag.battle.book_dialog import BookDialog
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.table_page import TablesEditor
from escarmouche_gui.widgets.basics import button, column, label, panel


def preview_reference(store: Store, parent: QWidget) -> None:
    from escarmouche.printing.alterrag.reference import reference_blocks
    from escarmouche.printing.blocks import Part
    from escarmouche_gui.widgets.preview import preview_parts

    part = Part(tr("Rules reference"), partial(reference_blocks, players_copy(own_tables(store))))
    preview_parts(parent, lambda _: [part])


class AlterragTablesEditor(TablesEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        pages = {TABLES[name]: partial(self._columns_page, name) for name in ("attack", "wound")}
        self.lay_out(
            {
                **pages,
                TABLES["numbers"]: self._numbers_page,
                TABLES["glossary"]: self._glossary_page,
            },
            tr("These come from your rulebook: none is shipped."),
        )

    def _columns_page(self, name: str) -> QWidget:
        difference = "ATT − DEF" if name == "attack" else tr("STR − RES")
        table = self.list_editor(
            name,
            TABLES[name],
            [
                attribute(
                    Column, "start", tr("From {difference}", difference=difference), Number()
                ),
                attribute(Column, "needed", tr("Number needed"), Number()),
            ],
            tr("Until this is filled in, a battle asks once for each difference that it meets."),
        )

        def add() -> None:
            starts = [each.start for each in table.items[-2:]] or [-1]
            step = starts[-1] - starts[0] or 1
            table.append(Message("Add a column"), Column(start=starts[-1] + step), then_edit=True)

        advice = label(
            tr(
                "One row for each column of the book, from left to right, with the lowest "
                "difference that it covers. 7 is a throw that cannot be made."
            ),
            "muted",
            wrap=True,
        )
        grid = button(tr("Both tables in one grid…"), self._open_grid, "table-edit")
        return panel(
            column(table.bar(button(tr("Add a column"), add, "plus"), grid), advice, (table, 1))
        )

    def _open_grid(self) -> None:
        BookDialog(self, self.store).open()

    def _numbers_page(self) -> QWidget:
        table = self.list_editor(
            "numbers",
            TABLES["numbers"],
            [
                Field(tr("Question"), lambda each: known_name(each.topic, each.case)),
                attribute(Known, "value", tr("Value"), Number(), width=90),
            ],
            tr(
                "The numbers that you give during a battle are kept here. Remove one to be asked "
                "again."
            ),
            ordered=False,
        )
        return panel(column(table.bar(), (table, 1)))

    def _glossary_page(self) -> QWidget:
        table = self.list_editor(
            "glossary",
            TABLES["glossary"],
            [
                attribute(Definition, "name", tr("Ability"), bold=True, width=220),
                attribute(Definition, "text", tr("Effect")),
            ],
            tr("Describe abilities in your own words. A roster prints those that it uses."),
            ordered=False,
        )

        def add() -> None:
            table.append(Message("Add an entry"), Definition(name=tr("Ability")), then_edit=True)

        def gather() -> None:
            known = {ability_key(each.name) for each in table.items}
            units = (
                unit for army in self.store.documents_of(Army).values() for unit in muster(army)
            )
            new = [
                each
                for each in glossary(units)
                if not each.text and ability_key(each.name) not in known
            ]
            self.attempt(
                Message("Add those of my lists"), self.changed(glossary=(*table.items, *new))
            )

        buttons = (
            button(tr("Add an entry"), add, "plus"),
            button(tr("Add those of my lists"), gather),
        )
        return panel(column(table.bar(*buttons), (table, 1)))
