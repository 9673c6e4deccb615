"""The shipped tables and the bestiary, with the user's own entries over them."""

import uuid
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.text import sort_key
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.bestiary import from_creature
from escarmouche.warhammer.entries import Entry
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.tables import (
    ENTRY_TYPES,
    Table,
    Tables,
    UserTables,
    shipped,
    with_entries,
)
from escarmouche.warhammer.terms import ITEM_KINDS, TABLES
from escarmouche_gui.warhammer.make_dialog import MakeDialog
from escarmouche_gui.warhammer.table_layouts import effect_lines, layout_of
from escarmouche_gui.widgets.basics import action, button, card, column, label, row
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.list_editor import ListEditor
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.store import Store


class TablePage(QWidget):
    """Editing a shipped entry makes the user's own version of it, and removing that resets it."""

    def __init__(self, editor: "TablesEditor", table: Table) -> None:
        super().__init__()
        self._editor, self._table = editor, table
        layout = layout_of(table, lambda: editor.tables)
        self.list = ListEditor(
            TABLES[table],
            layout.columns,
            self._store,
            tr("Nothing matches."),
            searched=lambda entry: " ".join(
                (
                    entry.name.en,
                    entry.name.fr,
                    ITEM_KINDS[getattr(entry, "kind", "")],
                    *(each.text(entry) for each in layout.columns),
                )
            ),
        )
        self.list.allow_sorting()
        assert self.list.proxy is not None
        self.search = SearchEdit(self.list)
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(self.list.proxy.search)
        buttons: list[QWidget] = []
        details: list[QWidget] = [self.list.details(*layout.details)]
        if table == "criticals":
            parts = {tr("Effects"): "effects", tr("If the test is failed"): "on_failure"}
            details.append(
                effects := Pages(
                    {
                        title: partial(self.list.details, *effect_lines(part))
                        for title, part in parts.items()
                    }
                )
            )
            self.list.selected.connect(
                lambda: effects.setVisible(len(self.list.selection.places) == 1)
            )
            effects.hide()
        else:
            buttons.append(button(tr("Add an entry"), self._add, "plus"))
            self.list.row_actions.insert(
                0, action(self.list, tr("Duplicate"), self._duplicate, "content-copy", "Ctrl+D")
            )
        if table == "creatures":
            buttons.append(button(tr("Make characters…"), self._make, "account-multiple-plus"))
            buttons.append(button(tr("Print cards…"), self.preview_cards, "printer"))
        self.reset = button("", self.list.remove)
        self.list.row_actions.pop()  # the button says what removing means here
        bar = self.list.bar(self.search, *buttons)
        bar.addWidget(self.reset)
        self.setLayout(column(bar, (self.list, 1), *details, spacing=6))
        self.list.selected.connect(self._show_reset)
        editor.watch(self._show)

    def _store(self, gesture: Message, entries: tuple[Entry, ...]) -> None:
        if len(entries) < len(self.list.items):
            gesture = Message(
                "{label}: {value}",
                label=self.reset.text(),
                value=self.list.selection.values[0].name,
            )
        self._editor.edit(gesture, with_entries(self._editor.document, self._table, entries))

    def _show(self, _: UserTables) -> None:
        entries, given = self._editor.tables.entries(self._table), shipped(self._table)
        keys = list(entries)
        if self._table in ("skills", "careers", "creatures"):
            # By the shipped names, so that renaming an entry does not move its row.
            keys.sort(
                key=lambda key: (
                    key not in given,
                    sort_key(str(given[key].name)) if key in given else "",
                )
            )
        self.list.show_items(tuple(entries[key] for key in keys))
        self._show_reset()

    def _show_reset(self) -> None:
        own = [entry for entry in self.list.selection.values if entry.origin == "user"]
        is_new = any(entry.id not in shipped(self._table) for entry in own)
        self.reset.setText(tr("Delete") if is_new else tr("Reset"))
        self.reset.setEnabled(bool(own))

    def _add(self) -> None:
        needs: dict[str, Any] = (
            {"profile": dict.fromkeys(ALL_SCORES, 0)} if self._table == "creatures" else {}
        )
        self._append(ENTRY_TYPES[self._table](id="new", name=Term(tr("New entry")), **needs))

    def _duplicate(self) -> None:
        for entry in self.list.selection.values[:1]:
            self._append(replace(entry, name=Term(tr("{name} (copy)", name=entry.name))))

    def _append(self, entry: Entry) -> None:
        self.search.clear()
        self.list.append(
            Message("Add an entry"), replace(entry, id=uuid.uuid4().hex[:12]), then_edit=True
        )

    def _make(self) -> None:
        creature = next((entry.id for entry in self.list.selection.values), "")
        MakeDialog(self._editor.store, self, creature).open()

    def preview_cards(self) -> None:
        """Of the selected creatures, or else of all."""
        from escarmouche.printing import creature_cards
        from escarmouche.printing.pdf import Part
        from escarmouche_gui.widgets.preview import preview_parts

        chosen = self.list.selection.values or self.list.items
        creatures = [from_creature(each, str(each.name), self._editor.tables) for each in chosen]
        preview_parts(
            self, lambda _: [Part(TABLES["creatures"], partial(creature_cards.blocks, creatures))]
        )


class TablesEditor(Editor[UserTables]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.watch(self._merge)
        builders = {TABLES[table]: partial(TablePage, self, table) for table in ENTRY_TYPES}
        self.pages = Pages({**builders, tr("Notes"): self.notes})
        advice = label(tr("Sheets keep their own copies, so no edit here changes one."), "muted")
        self.setLayout(
            column(row((self.title(), 1), advice), (card(self.pages, margin=8), 1), margin=10)
        )

    def _merge(self, own: UserTables) -> None:
        self.tables = Tables([own])

    def preview(self) -> bool:
        page = self.pages.page
        if not (isinstance(page, TablePage) and page.list.accessibleName() == TABLES["creatures"]):
            return False
        page.preview_cards()
        return True


editor = TablesEditor


def tables_id(store: Store) -> str:
    """The document for the user's entries, made on first use."""
    if entries := store.entries_of(UserTables):
        return entries[-1].id
    return store.add(Message("Warhammer tables"), UserTables(name=tr("Warhammer tables")))[0]
