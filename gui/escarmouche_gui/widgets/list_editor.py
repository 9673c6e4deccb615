"""A table over a tuple of a document, with the actions to remove and reorder its rows."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHBoxLayout

from escarmouche.common.language import Message, tr
from escarmouche.common.values import moved, removed, replaced
from escarmouche_gui.widgets.basics import Part, action, row, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.fields import Field
from escarmouche_gui.widgets.model import Place, RowsModel
from escarmouche_gui.widgets.views import Table


class ListEditor(Table):
    """`store` takes the label of a gesture and the new tuple. It may raise an InputError."""

    def __init__(
        self,
        name: str,
        columns: Sequence[Field[Any]],
        store: Callable[[Message, tuple[Any, ...]], object],
        advice: str = "",
        *,
        ordered: bool = False,
        searched: Callable[[Any], str | None] | None = None,
    ) -> None:
        rows = RowsModel(None, columns, self._commit)
        if ordered:
            rows.drag_payload = lambda place: place[0]
            rows.on_drop = lambda number, _, before: self.move_row(number, before)
        super().__init__(rows, name, advice, searched=searched, several=True)
        self.items: tuple[Any, ...] = ()
        self._store = store
        self.row_actions = (
            [
                action(self, tr("Move up"), lambda: self._shift(-1), "arrow-up", "Alt+Up"),
                action(self, tr("Move down"), lambda: self._shift(2), "arrow-down", "Alt+Down"),
            ]
            if ordered
            else []
        )
        delete = QKeySequence.StandardKey.Delete
        self.row_actions.append(
            action(self, tr("Remove"), self.remove, "trash-can-outline", delete)
        )
        self.selected.connect(self._enable_actions)
        self._enable_actions()

    def bar(self, *leading: Part) -> QHBoxLayout:
        return row(*leading, None, *map(tool, self.row_actions), spacing=4)

    def show_items(self, items: tuple[Any, ...]) -> None:
        self.items = items
        self.rows.set_rows(items)
        self._enable_actions()

    def append(self, label: Message, item: Any, *, then_edit: bool = False) -> None:
        with refusing(self):
            self._store(label, (*self.items, item))
            self.selection.select((len(self.items) - 1,))
            if then_edit:
                self.setFocus()
                self.edit(self.currentIndex())

    def replace_selected(self, items: Sequence[Any], field_name: str) -> None:
        new = dict(zip(self.selection.numbers, items, strict=True))
        edited = tuple(new.get(number, item) for number, item in enumerate(self.items))
        self._store(Message("Edit “{field}”", field=field_name), edited)

    def remove(self) -> None:
        if numbers := self.selection.numbers:
            with refusing(self):
                label = Message("Remove from “{list}”", list=self.accessibleName())
                self._store(label, removed(self.items, *numbers))
                self.selection.select_near(numbers[0])

    def move_row(self, number: int, before: int) -> None:
        before = len(self.items) if before < 0 else min(before, len(self.items))
        with refusing(self):
            label = Message("Reorder “{list}”", list=self.accessibleName())
            self._store(label, moved(self.items, number, before))
            self.selection.select((before - (before > number),))

    def _shift(self, offset: int) -> None:
        if place := self.selection.place:
            self.move_row(place[0], max(0, place[0] + offset))

    def _commit(self, place: Place, item: Any, field_name: str) -> None:
        self._store(
            Message("Edit “{field}”", field=field_name), replaced(self.items, place[0], item)
        )

    def _enable_actions(self) -> None:
        for each in self.row_actions:
            each.setEnabled(self.selectionModel().hasSelection())
