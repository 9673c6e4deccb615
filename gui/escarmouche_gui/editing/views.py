"""Tables and trees over a `RowsModel`."""

from collections.abc import Callable, Iterable
from itertools import filterfalse
from typing import Any

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QTreeView

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche_gui.editing.delegates import ROW_HEIGHT, CellDelegate
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.model import Index, Place, RowsModel, SearchProxy, source_of
from escarmouche_gui.widgets.callout import refuse
from escarmouche_gui.widgets.small_screens import is_small_screen
from escarmouche_gui.widgets.theme import colour

_View = QAbstractItemView
_MOST_SCROLLS = 4
_NARROWEST_TEXT = 120
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Selection:
    """A view's selection, as places in its rows whatever the filter or the order."""

    def __init__(self, view: "Table | Tree") -> None:
        self._view = view

    def shown(self, index: QModelIndex) -> QModelIndex:
        proxy = self._view.proxy
        return proxy.mapFromSource(index) if proxy else index

    def place_of(self, index: QModelIndex) -> Place:
        return self._view.rows.place(source_of(index)[1]) if index.isValid() else ()

    @property
    def places(self) -> list[Place]:
        model, spans = self._view.model(), self._view.selectionModel().selection()
        return sorted(
            {
                self.place_of(model.index(row, 0, span.parent()))
                for span in map(spans.at, range(spans.count()))
                for row in range(span.top(), span.bottom() + 1)
            }
        )

    @property
    def place(self) -> Place:
        return next(iter(self.places), ())

    @property
    def numbers(self) -> list[int]:
        return [place[0] for place in self.places]

    @property
    def values(self) -> list[Any]:
        return [self._view.rows.value(place) for place in self.places]

    def select(self, *places: Place, column: int = 0) -> None:
        indexes = (self.shown(self._view.rows.index_at(place, column)) for place in places)
        shown = [index for index in indexes if index.isValid()]
        flag, selection = QItemSelectionModel.SelectionFlag, QItemSelection()
        for index in shown:
            selection.select(index, index)
        chosen = self._view.selectionModel()
        chosen.setCurrentIndex(shown[0] if shown else QModelIndex(), flag.NoUpdate)
        chosen.select(selection, flag.ClearAndSelect | flag.Rows)
        if shown:
            self._view.scrollTo(shown[0])

    def select_near(self, number: int) -> None:
        """After a removal: the row that took its place, or else the last one."""
        self.select((min(number, self._view.rows.rowCount() - 1),))


def _set_up(view: "Table | Tree", header: QHeaderView, name: str, *, headed: bool) -> None:
    rows = view.rows
    rows.setParent(view)
    view.setModel(view.proxy or rows)
    view.setItemDelegate(CellDelegate(view))
    view.setAccessibleName(name)
    view.setProperty("ruled", headed)
    view.setProperty("marks_cell", headed)
    view.setSelectionBehavior(_View.SelectionBehavior.SelectRows)
    view.setSelectionMode(_View.SelectionMode.SingleSelection)
    view.setVerticalScrollMode(_View.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollMode(_View.ScrollMode.ScrollPerPixel)
    view.setTabKeyNavigation(False)
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    trigger = _View.EditTrigger
    # Not SelectedClicked: while Qt waits for a second click, it drops what is typed.
    view.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
    view.setDragEnabled(rows.drag_payload is not None)
    view.setAcceptDrops(rows.on_drop is not None)
    view.setDragDropOverwriteMode(False)
    view.setDefaultDropAction(Qt.DropAction.MoveAction)
    header.setVisible(headed)
    header.setStretchLastSection(False)
    header.setHighlightSections(False)
    header.setMinimumSectionSize(20)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
    for number, column in enumerate(rows.columns):
        if column.width:
            header.resizeSection(number, column.width)
        else:
            header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)

    def show_refusal(index: QModelIndex, error: InputError) -> None:
        refuse(view.viewport(), error, view.visualRect(view.selection.shown(index)))

    def open_choices(index: QModelIndex) -> None:
        column, row = rows.cell(source_of(index)[1]) if index.isValid() else (None, None)
        is_plain = QGuiApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier
        if column and is_plain and isinstance(column.input, Choice) and column.can_edit(row):
            view.edit(index)

    view.clicked.connect(open_choices)
    rows.refused.connect(show_refusal)
    view.selectionModel().selectionChanged.connect(view.selected)


def _paint_advice(view: "Table | Tree") -> None:
    """An empty view says what to do next."""
    if not view.model().rowCount():
        with QPainter(view.viewport()) as painter:
            painter.setPen(colour("muted"))
            advice = tr("Nothing matches.") if view.rows.rowCount() else view.advice
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(view.viewport().rect().adjusted(14, 0, -14, 0), flags, advice)


def _edits_on_enter(view: "Table | Tree", event: QKeyEvent) -> bool:
    if event.key() not in _ENTER or view.state() == _View.State.EditingState:
        return False
    index = view.currentIndex()
    can_edit = view.editTriggers() & _View.EditTrigger.DoubleClicked
    if can_edit and index.flags() & Qt.ItemFlag.ItemIsEditable:
        view.edit(index)
    elif index.isValid():
        view.chosen.emit()
    return True


class Table(QTableView):
    """`chosen` is a double click, or Enter on a cell that cannot be edited."""

    selected = Signal()
    chosen = Signal()

    def __init__(
        self,
        rows: RowsModel,
        name: str,
        advice: str = "",
        *,
        searched: Callable[[Any], str | None] | None = None,
        headed: bool = True,
        several: bool = False,
    ) -> None:
        super().__init__()
        self.rows, self.advice = rows, advice
        self.proxy = SearchProxy(rows, searched) if searched else None
        self.selection = Selection(self)
        _set_up(self, self.horizontalHeader(), name, headed=headed)
        if several:
            self.setSelectionMode(_View.SelectionMode.ExtendedSelection)
        self._stretched: int | None = None
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.doubleClicked.connect(self.chosen)
        # By row in sight: its value, the widths of the columns, and its height with those.
        self._measured: dict[int, tuple[object, tuple[int, ...], int]] = {}
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_visible_rows)
        model = self.model()
        for signal in (
            model.dataChanged,
            model.rowsInserted,
            model.rowsRemoved,
            model.layoutChanged,
            self.verticalScrollBar().valueChanged,
            self.horizontalHeader().sectionResized,
        ):
            signal.connect(self._fit_soon)

    def sizeHint(self) -> QSize:
        return QSize(200, 3 * ROW_HEIGHT)  # a table takes the room left, rather than asking for it

    def allow_sorting(self) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.model().layoutChanged.connect(self._follow_current_row)

    def _follow_current_row(self) -> None:
        if self.hasFocus() or self.state() == _View.State.EditingState:
            QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def stretch_column(self, column: int) -> None:
        """Give a column the spare room, but never less than its field's width."""
        self._stretched = column

    def refit(self) -> None:
        """After a change of what the cells show, when the rows themselves are the same."""
        self._measured.clear()
        self._fit_soon()
        self.viewport().update()

    def scrollTo(
        self, index: Index, hint: _View.ScrollHint = _View.ScrollHint.EnsureVisible
    ) -> None:
        """The rows that come into sight may grow, and push the wanted one out again."""
        for _ in range(_MOST_SCROLLS):
            before = self.verticalScrollBar().value()
            super().scrollTo(index, hint)
            if self.verticalScrollBar().value() == before:
                return
            self._fit_visible_rows()
            self.updateGeometries()

    def _fit_soon(self) -> None:
        self._fitting.start()

    def _fit_visible_rows(self) -> None:
        """Only rows in sight are measured, so that a long table costs no more than a short one."""
        row, before, self._measured = max(0, self.rowAt(0)), self._measured, {}
        widths = tuple(map(self.columnWidth, range(len(self.rows.columns))))
        while row < self.model().rowCount() and self.rowViewportPosition(row) < self.height():
            value = self.rows.value(self.selection.place_of(self.model().index(row, 0)))
            known = before.get(row)
            if not known or known[0] is not value or known[1] != widths:
                known = value, widths, max(self._heights(row))
            self._measured[row] = known
            self.setRowHeight(row, known[2])
            row += 1

    def _heights(self, row: int) -> Iterable[int]:
        for column in filterfalse(self.isColumnHidden, range(len(self.rows.columns))):
            yield self.sizeHintForIndex(self.model().index(row, column)).height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (column := self._stretched) is not None:
            others = self.horizontalHeader().length() - self.columnWidth(column)
            least = self.rows.columns[column].width
            self.setColumnWidth(column, max(least, self.viewport().width() - others))
        if is_small_screen(self):
            self._keep_words_whole()
        was_in_sight = 0 <= self.visualRect(self.currentIndex()).top() < event.oldSize().height()
        if event.size().height() < event.oldSize().height() and was_in_sight:
            self.scrollTo(self.currentIndex())  # a form that opens beneath must not hide its row
        self._fit_soon()

    def _keep_words_whole(self) -> None:
        """The table scrolls sideways rather than squeeze its texts."""
        header, columns = self.horizontalHeader(), self.rows.columns
        texts = [at for at, each in enumerate(columns) if not each.width]
        spare = self.viewport().width() - sum(each.width for each in columns)
        for at in texts:
            header.setSectionResizeMode(at, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(at, max(_NARROWEST_TEXT, spare // len(texts)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _paint_advice(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.model().columnCount() == 1:
            event.setModifiers(Qt.KeyboardModifier.ControlModifier)  # to the first or last row
        if not _edits_on_enter(self, event):
            super().keyPressEvent(event)


class Tree(QTreeView):
    """Top rows come open, if `opens` says so."""

    selected = Signal()
    chosen = Signal()

    def __init__(
        self,
        rows: RowsModel,
        name: str,
        advice: str = "",
        *,
        searched: Callable[[Any], str | None] | None = None,
        headed: bool = True,
    ) -> None:
        super().__init__()
        self.rows, self.advice = rows, advice
        self.proxy = SearchProxy(rows, searched) if searched else None
        self.selection = Selection(self)
        _set_up(self, self.header(), name, headed=headed)
        self.opens: Callable[[Any], bool] = lambda _: True
        self.setIndentation(16)
        self.setExpandsOnDoubleClick(False)
        self.doubleClicked.connect(self.chosen)
        self.model().rowsInserted.connect(self._open_new_rows)
        self.header().sectionResized.connect(self._lay_out_again)
        # Qt lays a tree out several times before it is shown, at widths that it will not have.
        self.setProperty("unmeasured", True)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.property("unmeasured"):
            self.setProperty("unmeasured", False)
            self._lay_out_again()

    def _lay_out_again(self) -> None:
        self.scheduleDelayedItemsLayout()

    def _open_new_rows(self, parent: QModelIndex, first: int, last: int) -> None:
        self.scheduleDelayedItemsLayout()  # else each row opened is laid out on its own
        for row in () if parent.isValid() else range(first, last + 1):
            index = self.model().index(row, 0)
            if self.opens(self.rows.value(self.selection.place_of(index))):
                self.expand(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _paint_advice(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _edits_on_enter(self, event):
            super().keyPressEvent(event)
