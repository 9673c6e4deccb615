"""The library, listed by kind and searchable."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QFrame

from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.values import Name
from escarmouche.library.storage import Entry, listing_order
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Tree
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.widgets.basics import Part, column
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import SearchEdit

_MOST_UNFOLDED = 100
_MOST_WRAPPED = 200  # Qt measures each row that a renaming shifts, unless all have one height
_CAMPAIGNS = {view.campaign for view in KIND_VIEWS.values()}


@dataclass(frozen=True, slots=True)
class Shelf:
    """A kind of document, the bin, or a campaign, which is a document itself."""

    name: str
    entries: tuple[Entry, ...]
    campaign: Entry | None = None


def _shelves(entries: Sequence[Entry]) -> list[Shelf]:
    campaigns = [entry for entry in entries if entry.kind in _CAMPAIGNS and not entry.binned]
    keys = {entry.campaign: entry.id for entry in campaigns}
    bin_heading = tr("Bin")
    headings = {kind: str(view.group) for kind, view in KIND_VIEWS.items()}
    shelved: dict[str, list[Entry]] = defaultdict(list)  # by heading or by campaign's id
    for entry in entries:
        if entry.binned:
            shelved[bin_heading].append(entry)
        elif entry.kind not in _CAMPAIGNS:
            shelved[keys.get(entry.campaign) or headings[entry.kind]].append(entry)
    names = dict.fromkeys([*headings.values(), bin_heading])
    return [Shelf(entry.name, tuple(shelved[entry.id]), entry) for entry in campaigns] + [
        Shelf(name, tuple(shelved[name])) for name in names if shelved[name]
    ]


def _entry_of(row: Shelf | Entry) -> Entry | None:
    return row if isinstance(row, Entry) else row.campaign


class LibraryPane(QFrame):
    chosen = Signal(object)  # an Entry

    def __init__(self, store: Store, buttons: Part, shortcuts: Part) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._store = store
        shelf: Field[Shelf] = Field(
            tr("Name"),
            lambda row: row.name,
            lambda row, name: row.campaign and msgspec.structs.replace(row.campaign, name=name),
            Text(Name),
            bold=True,
            detail=lambda row: (
                tr_count("{count} document", "{count} documents", len(row.entries))
                * (len(row.entries) > _MOST_UNFOLDED)
            ),
            editable=lambda row: row.campaign is not None,
            glyph=lambda row: KIND_VIEWS[row.campaign.kind].glyph if row.campaign else "",
            tone=lambda row: "text" if row.campaign else "muted",
        )
        entry: Field[Entry] = Field(
            tr("Name"),
            lambda row: row.name,
            lambda row, name: msgspec.structs.replace(row, name=name),
            Text(Name),
            glyph=lambda row: KIND_VIEWS[row.kind].glyph,
            tone=lambda row: "muted" if row.binned else "text",
            tip=lambda row: row.name,
        )
        rows = RowsModel(
            self,
            [shelf],
            self._rename,
            child_columns=[entry],
            children=lambda row: row.entries,
            identity=lambda row: row.id if isinstance(row, Entry) else row.name,
        )
        rows.drag_payload = self._dragged
        rows.on_drop = self._drop
        self.tree = Tree(
            rows,
            tr("Library"),
            tr("Nothing here. Make something new, or drop files on this window."),
            searched=lambda row: row.name if _entry_of(row) else "",
            headed=False,
        )
        self.tree.opens = lambda row: len(row.entries) <= _MOST_UNFOLDED
        # By item, so that only the rows in sight are measured.
        self.tree.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.tree.setIndentation(12)
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.search = SearchEdit(self.tree, tr("Search the library"))
        self.setLayout(column(buttons, self.search, (self.tree, 1), shortcuts, margin=10))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose)
        self.tree.chosen.connect(self._choose)
        self.tree.clicked.connect(self._open_on_click)
        store.entries_changed.connect(self._refresh)
        self._refresh()

    @property
    def selected(self) -> list[Entry]:
        return list(filter(None, map(_entry_of, self.tree.selection.values)))

    def select(self, *ids: str) -> None:
        entries = filter(None, map(self._store.entry, ids))
        self.tree.selection.select(*sorted(filter(None, map(self._place_of, entries))))

    def _place_of(self, entry: Entry) -> Place:
        for number, shelf in enumerate(self._shown):
            if shelf.campaign == entry:
                return (number,)
            at = bisect_left(shelf.entries, listing_order(entry), key=listing_order)
            if shelf.entries[at : at + 1] == (entry,):
                return number, at
        return ()

    def rename(self, document_id: str) -> None:
        self.search.clear()
        self.select(document_id)
        self.tree.setFocus()
        self.tree.edit(self.tree.currentIndex())

    def _refresh(self) -> None:
        before = self.selected
        self._shown = _shelves(self._store.entries)
        self.tree.setUniformRowHeights(is_large := len(self._store.entries) > _MOST_WRAPPED)
        self.tree.rows.set_rows(self._shown, quietly=is_large and not self.search.text())
        self.tree.viewport().update()
        self.select(*(entry.id for entry in before))

    def _filter(self, query: str) -> None:
        assert self.tree.proxy is not None
        self.tree.proxy.search(query)
        if query:
            self.tree.expandAll()
            top = self.tree.proxy.index(0, 0)
            first = self.tree.proxy.index(0, 0, top)
            self.tree.setCurrentIndex(first if first.isValid() else top)

    def _choose(self) -> None:
        for entry in self.selected:
            self.chosen.emit(entry)

    def _open_on_click(self) -> None:
        plain = QGuiApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier
        if plain and len(self.selected) == 1 and not self.selected[0].binned:
            self._choose()

    def _rename(self, _: Place, entry: Entry, __: str) -> None:
        renamed = self._store.revised(
            [entry.id], lambda old: msgspec.structs.replace(old, name=entry.name)
        )
        self._store.apply(Message("Rename"), renamed)

    def _dragged(self, _: Place) -> list[str] | None:
        return [each.id for each in self.selected if KIND_VIEWS[each.kind].campaign] or None

    def _drop(self, ids: list[str], shelf: int, _: int) -> None:
        """Onto a campaign to join it, and anywhere else to leave one."""
        target = self._shown[shelf].campaign if shelf >= 0 else None
        with refusing(self.tree):
            campaign = self._store.library.load(target.id).document if target else None
            kinds = {
                KIND_VIEWS[each.kind].campaign for each in self._store.entries if each.id in ids
            }
            if target and kinds != {target.kind}:
                raise InputError(Message("A campaign only takes documents of its own game."))
            self._store.apply(
                Message("Change campaign"),
                self._store.revised(ids, lambda old: joined(old, campaign)),
            )
