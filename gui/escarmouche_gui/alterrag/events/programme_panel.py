"""An event's deadline, its rounds with their scenarios, and its next edition."""

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.terms import DAY
from escarmouche.alterrag.tournament.event import Event, next_edition, with_scenario
from escarmouche.common.language import Message, tr
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import OPTIONAL_DATE, Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, column, panel, row
from escarmouche_gui.widgets.callout import refusing


def programme_panel(editor: Editor[Event]) -> QWidget:
    locked = tr(
        "A list that comes later is kept, but does not replace the one in force. "
        "Round 1 locks the lists too."
    )
    form = editor.form(
        [
            attribute(Event, "deadline", tr("Lists by"), OPTIONAL_DATE, hint=locked),
            attribute(Event, "planned_rounds", tr("Planned rounds"), Number()),
        ]
    )
    columns: list[Field[tuple[int, str]]] = [
        Field(DAY["round"], lambda row: row[0] + 1, width=60, centred=True),
        Field(
            tr("Scenario"),
            lambda row: row[1],
            lambda row, name: with_scenario(editor.document, row[0], name),
        ),
    ]
    rounds = Table(
        RowsModel(None, columns, lambda _, event, name: editor.edit_field(event, name)),
        tr("Scenarios"),
    )

    def show(event: Event) -> None:
        count = event.planned_rounds or max(len(event.rounds), len(event.scenarios)) + 1
        rounds.rows.set_rows([(at, event.scenario(at)) for at in range(count)])

    def start_the_next() -> None:
        with refusing(again):
            editor.store.add_and_open(Message("Next year's edition"), next_edition(editor.document))

    editor.watch(show)
    again = button(tr("Next year's edition"), start_the_next, "calendar-arrow-right")
    return panel(column(form, (rounds, 1), row(again, None)))
