"""The library, grouped and searchable."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QFrame

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr, tr_count
from escarmouche.common.values import Name
from escarmouche.library.changes import Change, Entry
from escarmouche.library.glimpses import may_change_subtitle, subtitles
from escarmouche.operations.campaigns import change_campaign
from escarmouche.operations.documents import rename
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Tree
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.shelves import Section, Shelf, place_of, shelves
from escarmouche_gui.widgets.basics import Part, column
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.theme import Tone

_MOST_UNFOLDED = 100
_MOST_WRAPPED = 200  # Qt measures each row that a renaming shifts, unless all have one height


def _entry_of(row: Shelf | Section | Entry) -> Entry | None:
    return row.campaign if isinstance(row, Shelf) else row if isinstance(row, Entry) else None


def _glyph(row: Section | Entry) -> str:
    if isinstance(row, Section):
        return ""
    return "account-outline" if row.npc else KIND_VIEWS[row.kind].glyph


def _tone(row: Section | Entry) -> Tone:
    return "muted" if isinstance(row, Section) or row.binned else "text"


class LibraryPane(QFrame):
    chosen = Signal(object)  # an Entry
    folded = Signal()

    def __init__(self, store: Store, buttons: Part, shortcuts: Part) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._store = store
        self.open_shelves: dict[str, bool] = {}
        self._subtitles: dict[str, str] = {}
        shelf: Field[Shelf] = Field(
            tr("Name"),
            lambda row: row.name,
            lambda row, name: row.campaign and msgspec.structs.replace(row.campaign, name=name),
            Text(Name),
            bold=True,
            detail=lambda row: (
                tr_count("{count} document", "{count} documents", row.count)
                * (row.count > _MOST_UNFOLDED)
            ),
            editable=lambda row: row.campaign is not None,
            glyph=lambda row: KIND_VIEWS[row.campaign.kind].glyph if row.campaign else "",
            tone=lambda row: "text" if row.campaign else "muted",
        )
        entry: Field[Section | Entry] = Field(
            tr("Name"),
            lambda row: row.name,
            lambda row, name: isinstance(row, Entry) and msgspec.structs.replace(row, name=name),
            Text(Name),
            detail=self._subtitle,
            glyph=_glyph,
            tone=_tone,
            tip=lambda row: "\n".join(filter(None, (row.name, self._subtitle(row)))),
        )
        rows = RowsModel(
            self,
            [shelf],
            self._rename,
            child_columns=[entry],
            children=lambda row: row.rows,
            identity=lambda row: row.id if isinstance(row, Entry) else row.name,
        )
        rows.is_heading = lambda row: isinstance(row, Section)
        rows.drag_payload = self._dragged
        rows.on_drop = self._drop
        self.tree = Tree(
            rows,
            tr("Library"),
            tr("Nothing here. Make something new, or drop files on this window."),
            searched=lambda row: row.name if _entry_of(row) else "",
            headed=False,
        )
        self.tree.opens = self._is_open
        self.tree.setIndentation(12)
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.search = SearchEdit(self.tree, tr("Search the library"))
        self.setLayout(column(buttons, self.search, (self.tree, 1), shortcuts, margin=10))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose)
        self.tree.chosen.connect(self._choose)
        self.tree.expanded.connect(partial(self._note_fold, is_open=True))
        self.tree.collapsed.connect(partial(self._note_fold, is_open=False))
        self.tree.clicked.connect(self._open_on_click)
        self._shown: list[Shelf] = []
        self._is_searching = False

    def fill(self, open_shelves: dict[str, bool]) -> None:
        """Once it is in its place, as Qt lays out every row at each change of parent."""
        self.open_shelves = open_shelves
        self._store.entries_changed.connect(self._refresh)
        self._store.changed.connect(self._follow_subtitles)
        self._store.reloaded.connect(self._subtitles.clear)
        self._refresh()

    @property
    def selected(self) -> list[Entry]:
        return list(filter(None, map(_entry_of, self.tree.selection.values)))

    def select(self, *ids: str) -> None:
        entries = filter(None, map(self._store.entry, ids))
        places = (place_of(entry, self._shown) for entry in entries)
        self.tree.selection.select(*sorted(each for each in places if self._is_in_sight(each)))

    def rename(self, document_id: str) -> None:
        self.search.clear()
        if (entry := self._store.entry(document_id)) and (place := place_of(entry, self._shown))[
            1:
        ]:
            self.tree.expand(self.tree.selection.shown(self.tree.rows.index_at(place[:1])))
        self.select(document_id)
        self.tree.setFocus()
        self.tree.edit(self.tree.currentIndex())

    def _is_open(self, shelf: Shelf) -> bool:
        return self.open_shelves.get(shelf.key, shelf.count <= _MOST_UNFOLDED)

    def _is_in_sight(self, place: Place) -> bool:
        """Selecting would unfold its shelf, which the user may have folded, or which is huge."""
        shelf = self._shown[place[0]] if len(place) > 1 else None
        is_folded = shelf and not self.open_shelves.get(shelf.key, shelf.count <= _MOST_WRAPPED)
        return bool(place) and (self._is_searching or not is_folded)

    def _note_fold(self, index: QModelIndex, *, is_open: bool) -> None:
        shelf = self.tree.rows.value(self.tree.selection.place_of(index))
        if isinstance(shelf, Shelf) and not self._is_searching and self._is_open(shelf) != is_open:
            self.open_shelves[shelf.key] = is_open
            self.folded.emit()

    def _subtitle(self, row: Section | Entry) -> str:
        """A small library has all its rows measured, so they are read together."""
        if isinstance(row, Section):
            return ""
        if row.id not in self._subtitles:
            entries = self._store.entries if len(self._store.entries) <= _MOST_WRAPPED else ()
            self._subtitles[row.id] = ""
            with suppress(InputError):
                self._subtitles.update(
                    subtitles(
                        self._store.library,
                        [row, *(e for e in entries if e.id not in self._subtitles)],
                    )
                )
        return self._subtitles[row.id]

    def _follow_subtitles(self, changes: Sequence[Change]) -> None:
        stale = {
            each.id: self._subtitles.pop(each.id)
            for each in changes
            if each.id in self._subtitles and may_change_subtitle(each)
        }
        if any(
            self._subtitle(entry) != stale[entry.id]
            for entry in filter(None, map(self._store.entry, stale))
        ):
            self.tree.doItemsLayout()

    def _refresh(self) -> None:
        before, keys = self.selected, [each.key for each in self._shown]
        self._shown = shelves(self._store.entries)
        self.tree.setUniformRowHeights(is_large := len(self._store.entries) > _MOST_WRAPPED)
        # Scrolling by item is quicker, but Qt then misjudges which uneven rows are in sight.
        mode = QAbstractItemView.ScrollMode
        self.tree.setVerticalScrollMode(mode.ScrollPerItem if is_large else mode.ScrollPerPixel)
        self.tree.rows.set_rows(self._shown, quietly=is_large and not self.search.text())
        if keys and keys != [each.key for each in self._shown] and not self._is_searching:
            self._fold_as_remembered()  # Qt's folds stay with the rows, through which shelves shift
        self.tree.viewport().update()
        self.select(*(entry.id for entry in before))

    def _fold_as_remembered(self) -> None:
        self.tree.scheduleDelayedItemsLayout()
        for at, shelf in enumerate(self._shown):
            self.tree.setExpanded(self.tree.model().index(at, 0), self._is_open(shelf))

    def _filter(self, query: str) -> None:
        assert self.tree.proxy is not None
        self._is_searching = True
        self.tree.proxy.search(query)
        if not query:
            chosen = self.selected
            self._fold_as_remembered()
            self._is_searching = False
            self.select(*(each.id for each in chosen))
        else:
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
        self._store.run(rename(self._store, entry.id, entry.name))

    def _dragged(self, _: Place) -> list[str] | None:
        return [each.id for each in self.selected if KIND_VIEWS[each.kind].joins] or None

    def _drop(self, ids: list[str], shelf: int, _: int) -> None:
        """Onto a campaign to join it, and anywhere else to leave one."""
        target = self._shown[shelf].campaign if shelf >= 0 else None
        with refusing(self.tree):
            self._store.run(change_campaign(self._store, ids, target.id if target else ""))
