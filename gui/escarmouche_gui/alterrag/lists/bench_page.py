"""Units set aside: they stay with the list, and count for nothing."""

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.common.language import Message, tr
from escarmouche.common.values import removed
from escarmouche.reports.alterrag.army_text import unit_text
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action, button, column, panel, row, tool
from escarmouche_gui.widgets.systems import remove_keys


def bench_page(editor: Editor[Army]) -> QWidget:
    field: Field[MusteredUnit] = Field(
        "", lambda unit: unit_text(unit)[0], bold=True, detail=lambda unit: unit_text(unit)[1]
    )
    table = Table(
        RowsModel(None, [field]),
        tr("Bench"),
        tr("A benched unit stays with the list, and counts for nothing."),
        headed=False,
    )

    def field_it() -> None:
        for at in table.selection.numbers:
            editor.attempt(Message("Field the unit"), editing.fielded(editor.document, at))

    def remove() -> None:
        if numbers := table.selection.numbers:
            editor.attempt(
                Message("Remove a unit"),
                editor.changed(bench=removed(editor.document.bench, *numbers)),
            )

    back = button(tr("Field the unit"), field_it, "arrow-left")
    delete = action(table, tr("Remove from the bench"), remove, "trash-can-outline", *remove_keys())

    def enable() -> None:
        back.setEnabled(bool(table.selection.place))
        delete.setEnabled(back.isEnabled())

    def show(army: Army) -> None:
        table.rows.set_rows(muster(army, bench=True) if army.bench else ())
        enable()

    table.chosen.connect(field_it)
    table.selected.connect(enable)
    editor.watch(show)
    return panel(column((table, 1), row(back, None, tool(delete))))
