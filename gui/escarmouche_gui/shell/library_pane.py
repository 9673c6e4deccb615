"""The library, listed by kind and searchable."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QFrame

from escarmouche.common.language import Message, tr
from escarmouche.common.values import Name
from escarmouche.library.storage import Change, Entry
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.widgets.basics import Part, column
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.fields import Field
from escarmouche_gui.widgets.inputs import Text
from escarmouche_gui.widgets.model import Place, RowsModel
from escarmouche_gui.widgets.store import Store
from escarmouche_gui.widgets.views import Tree


@dataclass(frozen=True, slots=True)
class Shelf:
    name: str
    entries: tuple[Entry, ...]


def _shelves(entries: Sequence[Entry]) -> list[Shelf]:
    shelved: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        shelved["bin" if entry.binned else entry.kind].append(entry)
    names = {**{kind: str(view.group) for kind, view in KIND_VIEWS.items()}, "bin": tr("Bin")}
    return [Shelf(name, tuple(shelved[key])) for key, name in names.items() if shelved[key]]


class LibraryPane(QFrame):
    chosen = Signal(object)  # an Entry

    def __init__(self, store: Store, buttons: Part) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._store = store
        shelf: Field[Shelf] = Field("", lambda row: row.name, bold=True, tone=lambda _: "muted")
        entry: Field[Entry] = Field(
            tr("Name"),
            lambda row: row.name,
            lambda row, name: replace(row, name=name),
            Text(Name),
            glyph=lambda row: KIND_VIEWS[row.kind].glyph,
            tone=lambda row: "muted" if row.binned else "text",
        )
        rows = RowsModel(
            self,
            [shelf],
            self._rename,
            child_columns=[entry],
            children=lambda row: row.entries,
            identity=lambda row: row.id if isinstance(row, Entry) else row.name,
        )
        self.tree = Tree(
            rows,
            tr("Library"),
            tr("Nothing here. Make something new, or drop files on this window."),
            searched=lambda row: row.name if isinstance(row, Entry) else "",
            headed=False,
        )
        self.tree.setIndentation(12)
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.search = SearchEdit(self.tree, tr("Search the library"))
        self.setLayout(column(buttons, self.search, (self.tree, 1), margin=10))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose)
        self.tree.chosen.connect(self._choose)
        self.tree.clicked.connect(self._open_on_click)
        store.entries_changed.connect(self._refresh)
        self._refresh()

    @property
    def selected(self) -> list[Entry]:
        return [row for row in self.tree.selection.values if isinstance(row, Entry)]

    def select(self, *ids: str) -> None:
        self.tree.selection.select(
            *(
                (number, place)
                for number, shelf in enumerate(self._shown)
                for place, entry in enumerate(shelf.entries)
                if entry.id in ids
            )
        )

    def rename(self, document_id: str) -> None:
        self.search.clear()
        self.select(document_id)
        self.tree.setFocus()
        self.tree.edit(self.tree.currentIndex())

    def _refresh(self) -> None:
        before = self.selected
        self._shown = _shelves(self._store.entries)
        self.tree.rows.set_rows(self._shown)
        self.select(*(entry.id for entry in before))

    def _filter(self, query: str) -> None:
        assert self.tree.proxy is not None
        self.tree.proxy.search(query)
        if query:
            self.tree.expandAll()
            self.tree.setCurrentIndex(self.tree.proxy.index(0, 0, self.tree.proxy.index(0, 0)))

    def _choose(self) -> None:
        for entry in self.selected:
            self.chosen.emit(entry)

    def _open_on_click(self) -> None:
        plain = QGuiApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier
        if plain and len(self.selected) == 1 and not self.selected[0].binned:
            self._choose()

    def _rename(self, _: Place, entry: Entry, __: str) -> None:
        stored = self._store.library.load(entry.id)
        renamed = replace(
            stored, document=msgspec.structs.replace(stored.document, name=entry.name)
        )
        self._store.apply(Message("Rename"), [Change(entry.id, stored, renamed)])
