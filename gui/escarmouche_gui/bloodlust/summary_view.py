"""What each fighter did and suffered, once a fight is over."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.summary import Deeds, Summary, deed_columns
from escarmouche.bloodlust.terms import FLAGS
from escarmouche.common.language import tr
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import column, label


class SummaryView(QWidget):
    """With `perform`, a fighter can still be declared dead."""

    def __init__(self, perform: Callable[[ev.SetDead], object] | None = None) -> None:
        super().__init__()
        columns: list[Field[Deeds]] = [
            Field(tr("Fighter"), lambda each: each.fighter.label, bold=True),
            *(Field(name, get, width=88, centred=True) for name, get in deed_columns().items()),
            Field(
                FLAGS["dead"],
                lambda each: each.fighter.is_dead,
                (lambda each, dead: ev.SetDead(each.fighter.label, dead)) if perform else None,
                Flag(),
                width=52,
            ),
        ]
        rows = RowsModel(None, columns, lambda _, death, __: perform and perform(death))
        self.table, self.result, self.news = (
            Table(rows, tr("Summary")),
            label("", "heading"),
            label("", wrap=True),
        )
        self.setLayout(column(self.result, (self.table, 1), self.news, spacing=4))

    def show_summary(self, summary: Summary) -> None:
        self.result.setText(summary.result)
        self.table.rows.set_rows(summary.deeds)
        self.news.setText(" ".join(summary.news))
