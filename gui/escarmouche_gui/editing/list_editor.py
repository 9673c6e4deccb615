"""A table over a tuple of a document, with the actions to remove and reorder its rows."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.values import moved, removed, replaced
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form, Slot
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import Part, action, row, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.systems import remove_keys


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
        self._followers: list[tuple[QWidget, Callable[[Any], object]]] = []
        self.row_actions = (
            [
                action(self, tr("Move up"), lambda: self._shift(-1), "arrow-up", "Alt+Up"),
                action(self, tr("Move down"), lambda: self._shift(2), "arrow-down", "Alt+Down"),
            ]
            if ordered
            else []
        )
        self.row_actions.append(
            action(self, tr("Remove"), self.remove, "trash-can-outline", *remove_keys())
        )
        self.selected.connect(self._show_selection)
        self._show_selection()

    def bar(self, *leading: Part) -> QHBoxLayout:
        return row(*leading, None, *map(tool, self.row_actions), spacing=4)

    def details(self, *lines: Sequence[Slot]) -> Form:
        """A form over the selected row, hidden unless there is exactly one."""
        form = Form(lambda item, name: self.replace_selected([item], name), *lines)
        self.follow_selection(form, form.show_value)
        return form

    def follow_selection(self, widget: QWidget, show: Callable[[Any], object]) -> None:
        self._followers.append((widget, show))
        self._show_selection()

    def show_items(self, items: tuple[Any, ...]) -> None:
        self.items = items
        self.rows.set_rows(items)
        self._show_selection()

    def append(self, label: Message, item: Any, *, then_edit: bool = False) -> None:
        with refusing(self):
            self._store(label, (*self.items, item))
            self.selection.select((len(self.items) - 1,))
            if then_edit:
                self.setFocus()
                self.edit(self.currentIndex())

    def replace_selected(self, items: Sequence[Any], field_name: str) -> None:
        if len(numbers := self.selection.numbers) != len(items):
            return  # a control that was left open after its row went
        new = dict(zip(numbers, items, strict=True))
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

    def _show_selection(self) -> None:
        for each in self.row_actions:
            each.setEnabled(self.selectionModel().hasSelection())
        items = self.selection.values if self._followers else []
        for widget, show in self._followers:
            if len(items) == 1:
                show(items[0])
            if len(items) != 1 or widget.parentWidget():  # without a parent it would be a window
                widget.setVisible(len(items) == 1)
