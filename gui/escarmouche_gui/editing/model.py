"""The item model behind every table, tree and form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count, pairwise
from typing import Any, overload

import msgspec
from PySide6.QtCore import (
    QAbstractItemModel,
    QMimeData,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSortFilterProxyModel,
    Qt,
    Signal,
)

from escarmouche.common.errors import InputError
from escarmouche.common.text import matches, sort_key
from escarmouche_gui.editing.fields import MIXED, Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.widgets.basics import tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
_MOST_RUNS = 6
ROW_MIME = "application/x-escarmouche-row"

# A top row's number, then a child's number if it is one.
Place = tuple[int, ...]
# Takes the place, what the field's `put` made of the row, and the field's label.
Commit = Callable[[Place, Any, str], object]


@dataclass(slots=True)
class _Node:
    """Indexes point to their parent by `serial`, which outlives the moves of its row."""

    serial: int
    value: Any
    children: list["_Node"] = field(default_factory=list)


@cache  # Qt asks for every cell that it paints, and combining its flags is slow
def _flags(*, drop: bool, drag: bool, edit: bool, tick: bool) -> Qt.ItemFlag:
    flag = Qt.ItemFlag
    flags = flag.ItemIsEnabled | flag.ItemIsSelectable
    if drop:
        flags |= flag.ItemIsDropEnabled
    if drag:
        flags |= flag.ItemIsDragEnabled
    if edit:
        flags |= flag.ItemIsUserCheckable if tick else flag.ItemIsEditable
    return flags


def _runs(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each. A tree measures every row between the two again."""
    gaps = [at for at in range(1, len(numbers)) if numbers[at] > numbers[at - 1] + 1]
    cuts = [0, *(gaps if len(gaps) < _MOST_RUNS else ()), len(numbers)]
    return [(numbers[start], numbers[end - 1]) for start, end in pairwise(cuts)]


class RowsModel(QAbstractItemModel):
    """Frozen rows, and optionally their children, seen through fields.

    It never changes a row itself: an edit goes to `commit`, and comes back through `set_rows`.
    """

    refused = Signal(QModelIndex, object)

    def __init__(
        self,
        parent: QObject | None,
        columns: Sequence[Field[Any]],
        commit: Commit | None = None,
        *,
        child_columns: Sequence[Field[Any]] = (),
        children: Callable[[Any], Sequence[Any]] | None = None,
        identity: Callable[[Any], object] = lambda row: row,
    ) -> None:
        super().__init__(parent)
        self.columns = columns
        self._child_columns = child_columns
        self._commit = commit
        self._children = children
        self._identity = identity
        self._serials = count(1)
        self._nodes: list[_Node] = []
        # Set to let rows be dragged: it gives what a drop will receive, or None for a fixed row.
        self.drag_payload: Callable[[Place], object] | None = None
        # Set to accept drops: it takes the payload, the parent's row and the row, each -1 if none.
        self.on_drop: Callable[[Any, int, int], object] | None = None
        # Set to tell the headings, which cannot be selected.
        self.is_heading: Callable[[Any], bool] | None = None
        # Where each top row was last seen, by its serial.
        self._numbers: dict[int, int] = {}
        # Rows only travel between models of one family, such as those of one editor.
        self.family = id(self)

    def set_rows(self, rows: Sequence[Any], *, quietly: bool = False) -> None:
        """Update in place, so that selection, focus and scrolling survive.

        `quietly` spares Qt a visit to each row that changed. The caller must then repaint, and its
        view must neither filter nor measure its rows.
        """
        self._update(ROOT, self._nodes, rows, quietly)

    def _node_for(self, value: Any, *, top: bool) -> _Node:
        children = self._children(value) if top and self._children else ()
        return _Node(next(self._serials), value, [self._node_for(c, top=False) for c in children])

    def _update(
        self, parent: QModelIndex, nodes: list[_Node], rows: Sequence[Any], quietly: bool
    ) -> None:
        top = not parent.isValid()
        if surplus := len(rows) - len(nodes):
            same, shared = self._identity, min(len(rows), len(nodes))
            at = next((n for n in range(shared) if same(rows[n]) != same(nodes[n].value)), shared)
            if surplus > 0:
                self.beginInsertRows(parent, at, at + surplus - 1)
                nodes[at:at] = [self._node_for(row, top=top) for row in rows[at : at + surplus]]
                self.endInsertRows()
            else:
                self.beginRemoveRows(parent, at, at - surplus - 1)
                del nodes[at : at - surplus]
                self.endRemoveRows()
        changed = [
            n for n, node in enumerate(nodes) if node.value is not rows[n] and node.value != rows[n]
        ]
        for number in changed:
            nodes[number].value = rows[number]
            if top and self._children:
                children = self._children(rows[number])
                self._update(self.index(number, 0), nodes[number].children, children, quietly)
        for first, last in _runs(changed) if changed and not quietly else ():
            end = self.index(last, len(self.columns) - 1, parent)
            self.dataChanged.emit(self.index(first, 0, parent), end)

    def place(self, index: Index) -> Place:
        if not index.isValid():
            return ()
        if not (serial := index.internalId()):
            return (index.row(),)
        at = self._numbers.get(serial, 0)
        if at >= len(self._nodes) or self._nodes[at].serial != serial:
            self._numbers = {node.serial: number for number, node in enumerate(self._nodes)}
        return self._numbers.get(serial, at), index.row()

    def index_at(self, place: Place, column: int = 0) -> QModelIndex:
        parent = self.index(place[0], 0) if len(place) > 1 else ROOT
        return self.index(place[-1], column, parent) if place else ROOT

    def value(self, place: Place) -> Any:
        node = self._nodes[place[0]]
        return node.children[place[1]].value if len(place) > 1 else node.value

    def cell(self, index: Index) -> tuple[Field[Any], Any]:
        columns = self._child_columns if index.internalId() else self.columns
        return columns[index.column()], self.value(self.place(index))

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column < len(self.columns)):
            return QModelIndex()
        return self.createIndex(
            row, column, self._nodes[parent.row()].serial if parent.isValid() else 0
        )

    @overload
    def parent(self, /) -> QObject | None: ...
    @overload
    def parent(self, child: Index, /) -> QModelIndex: ...
    def parent(self, child: Index | None = None, /) -> QObject | QModelIndex | None:
        if child is None:
            return QObject.parent(self)
        place = self.place(child)
        return self.createIndex(place[0], 0, 0) if len(place) > 1 else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return len(self._nodes)
        return (
            0 if parent.internalId() or parent.column() else len(self._nodes[parent.row()].children)
        )

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.TextAlignmentRole and not column.is_centred:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            return tip(column.hint)
        return column.label if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        column, row = self.cell(index)
        if not column.applies_to(row):
            return None
        if role == Role.DisplayRole:
            return column.text(row)
        if role == Role.EditRole:
            return "" if (value := column.get(row)) is MIXED else column.input.editable(value)
        if role == Role.ToolTipRole and column.tip:
            return tip(column.tip(row))
        if role == Role.CheckStateRole and isinstance(column.input, Flag):
            return Qt.CheckState.Checked if column.get(row) else Qt.CheckState.Unchecked
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled if self.on_drop else Qt.ItemFlag.NoItemFlags
        column, row = self.cell(index)
        if self.is_heading and self.is_heading(row):
            return Qt.ItemFlag.NoItemFlags
        return _flags(
            drop=bool(self.on_drop and self._children and not index.internalId()),
            drag=self.drag_payload is not None,
            edit=column.can_edit(row),
            tick=isinstance(column.input, Flag),
        )

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or role != Role.EditRole or self._commit is None:
            return False
        column, row = self.cell(index)
        if column.put is None or not column.can_edit(row):
            return False
        try:
            self._commit(self.place(index), column.put(row, column.input.read(value)), column.label)
        except InputError as error:
            self.refused.emit(self.index_at(self.place(index), index.column()), error)
            return False
        return True

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [ROW_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        if self.drag_payload and (payload := self.drag_payload(self.place(indexes[0]))) is not None:
            data.setData(ROW_MIME, msgspec.json.encode((self.family, payload)))
        return data

    def _payload(self, data: QMimeData) -> Any:
        if not data.hasFormat(ROW_MIME):
            return None
        family, payload = msgspec.json.decode(bytes(data.data(ROW_MIME).data()))
        return payload if family == self.family else None

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        return self.on_drop is not None and self._payload(data) is not None

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        if self.on_drop is None or (payload := self._payload(data)) is None:
            return False
        place = self.place(parent)
        parent_row, row = place if len(place) > 1 else (parent.row(), row)
        self.on_drop(payload, parent_row, row)
        return True


class SearchProxy(QSortFilterProxyModel):
    """Accent-blind search and dictionary order. A parent stays while a child matches."""

    def __init__(self, source: RowsModel, searched: Callable[[Any], str | None]) -> None:
        """`searched` gives a row's text, or None for a row that no search hides."""
        super().__init__(source)
        self.rows = source
        self._searched = searched
        self._query = ""
        self.setRecursiveFilteringEnabled(True)
        self.setSourceModel(source)

    def search(self, query: str) -> None:
        self._query = query
        self.setFilterFixedString(query)  # only to have Qt filter again

    def filterAcceptsRow(self, source_row: int, source_parent: Index) -> bool:
        if not self._query:
            return True
        text = self._searched(self.rows.value((*self.rows.place(source_parent), source_row)))
        return text is None or matches(self._query, text)

    def lessThan(self, source_left: Index, source_right: Index) -> bool:
        return self._rank(source_left) < self._rank(source_right)

    def _rank(self, index: Index) -> tuple[float, str]:
        column, row = self.rows.cell(index)
        value = column.get(row) if column.applies_to(row) else None
        return (
            (value, "") if isinstance(value, int | float) else (-1e12, sort_key(column.text(row)))
        )


def source_of(index: Index) -> tuple[RowsModel, QModelIndex]:
    """The rows behind an index of a view, whether or not a proxy stands between."""
    model = index.model()
    if isinstance(model, SearchProxy):
        return model.rows, model.mapToSource(index)
    assert isinstance(model, RowsModel)
    return model, model.index(index.row(), index.column(), index.parent())
