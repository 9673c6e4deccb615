"""The Warhammer tables and the bestiary."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from escarmouche.common.language import tr
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.content.catalogue import (
    ENTRY_TYPES,
    TableName,
    Tables,
    UserTables,
    shipped,
)
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import TABLES
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.table_files import data_button
from escarmouche_gui.editing.table_page import TablePage, TablesEditor
from escarmouche_gui.warhammer.character.make_dialog import MakeDialog
from escarmouche_gui.warhammer.effects_editor import EffectsRow
from escarmouche_gui.warhammer.tables.table_layouts import effect_lines, layout_of
from escarmouche_gui.widgets.basics import button
from escarmouche_gui.widgets.pages import Pages

if TYPE_CHECKING:
    from escarmouche.exchange.spreadsheets.warhammer_columns import ImportedTable
    from escarmouche.exchange.spreadsheets.writing import Grid


def _grid(page: TablePage, table: "ImportedTable") -> "Grid":
    from escarmouche.exchange.spreadsheets.writing import entry_grid

    return entry_grid(page.list.items, table)


class WarhammerTablesEditor(TablesEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self._bestiary: TablePage | None = None
        self.watch(self._merge)
        self.lay_out({TABLES[table]: partial(self._page, table) for table in ENTRY_TYPES})

    def manual_page(self) -> str:
        pages = {TABLES[table]: "warhammer-campaigns" for table in ENTRY_TYPES}
        pages |= {TABLES["careers"]: "warhammer-careers", TABLES["spells"]: "warhammer-magic"}
        return pages.get(self.pages.title, "")

    def _merge(self, own: UserTables) -> None:
        self._tables = Tables([*self.store.packs(UserTables), own])

    def _page(self, table: TableName) -> TablePage:
        layout = replace(
            layout_of(table, lambda: self._tables), by_name=table not in ("gear", "criticals")
        )
        needs: dict[str, Any] = (
            {"profile": dict.fromkeys(ALL_SCORES, 0)} if table == "creatures" else {}
        )
        blank = None if table == "criticals" else ENTRY_TYPES[table](id="new", name=Term(), **needs)
        page = TablePage(self, table, TABLES[table], shipped(table), layout, blank)
        if table in ("gear", "careers", "creatures"):
            grid = partial(_grid, page, table)
            page.buttons.addWidget(
                data_button(self.store, lambda: TABLES[table], grid, self.document_id)
            )
        if table in ("gear", "skills", "spells", "creatures"):
            page.body.addWidget(EffectsRow(page.list, lambda entry: entry.name))
        if table == "criticals":
            parts = {tr("Effects"): "effects", tr("If the test is failed"): "on_failure"}
            effects = Pages(
                {
                    title: partial(page.list.details, *effect_lines(part))
                    for title, part in parts.items()
                }
            )
            page.body.addWidget(effects)
            effects.hide()
            page.list.selected.connect(
                lambda: effects.setVisible(len(page.list.selection.places) == 1)
            )
        elif table == "creatures":
            self._bestiary = page
            page.buttons.addWidget(
                button(tr("Make characters…"), partial(self._make, page), "account-multiple-plus")
            )
            page.buttons.addWidget(button(tr("Print cards…"), self.preview, "printer"))
        return page

    def _make(self, page: TablePage) -> None:
        MakeDialog(
            self.store, self, next((entry.id for entry in page.list.selection.values), "")
        ).open()

    def preview(self) -> bool:
        """On the bestiary, the cards of the selected creatures, or else of all."""
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.warhammer import creature_cards
        from escarmouche_gui.widgets.preview import preview_parts

        if (page := self._bestiary) is None or self.pages.page is not page:
            return False
        creatures = [
            from_creature(each, str(each.name), self._tables)
            for each in page.list.selection.values or page.list.items
        ]
        preview_parts(
            self, lambda _: [Part(TABLES["creatures"], partial(creature_cards.blocks, creatures))]
        )
        return True
