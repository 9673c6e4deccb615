"""What the odds of every game look like: the choices, a chart, and the exact fractions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.chances import Distribution, at_least, decimal_text, mean, percent
from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.text import DASH, shortened
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form, Slot
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row, scrolling
from escarmouche_gui.widgets.chart import Chart, Series
from escarmouche_gui.widgets.dialogs import Dialog

_MOST_PLOTTED = 80


@dataclass(frozen=True, slots=True)
class Outlook:
    """One of the things compared. It has a figure for each of the dialog's headings."""

    name: str
    figures: Sequence[Fraction]
    chances: Distribution
    remark: str = ""


def attacker_field(names: Choice) -> Field[Any]:
    """Picking another attacker forgets the weapon, which was the last one's."""
    return Field(
        tr("Attacker"),
        lambda each: each.attacker,
        lambda each, key: replace(each, attacker=key, weapon=None),
        names,
    )


def _fraction_text(chance: Fraction) -> str:
    return shortened(str(chance), 400)


class OddsDialog(Dialog):
    """`outlooks` takes the choices that the form's fields make. `counted` names what is counted."""

    manual_page = "odds"

    def __init__(
        self,
        parent: QWidget,
        title: str,
        lines: Sequence[Sequence[Slot]],
        choices: object,
        outlooks: Callable[[Any], list[Outlook]],
        *,
        headings: Sequence[str],
        counted: str,
        advice: str,
    ) -> None:
        super().__init__(parent, title)
        self._outlooks, self._counted = outlooks, counted
        self._shown: list[Outlook] = []
        self.form = Form(lambda chosen, _: self._show(chosen), *lines)
        self.chart = Chart(title)

        def figure(at: int, heading: str) -> Field[Outlook]:
            return Field(
                heading,
                lambda each: percent(each.figures[at]) if each.figures[at] else DASH,
                width=max(64, 7 * len(heading)),
                centred=True,
                tip=lambda each: _fraction_text(each.figures[at]),
            )

        columns: list[Field[Outlook]] = [
            Field("", lambda each: each.name, bold=True, detail=lambda each: each.remark),
            Field(
                tr("Average"),
                lambda each: decimal_text(mean(each.chances), 2),
                width=64,
                centred=True,
                bold=True,
                tip=lambda each: _fraction_text(mean(each.chances)),
            ),
            *(figure(*each) for each in enumerate(headings)),
        ]
        self.table = Table(RowsModel(None, columns), tr("Comparison"))
        exact: list[Field[tuple[int, Fraction]]] = [
            Field(counted, lambda each: each[0], width=76, centred=True, bold=True),
            Field(tr("Exactly"), lambda each: percent(each[1]), width=64, centred=True),
            Field(
                "",
                lambda each: shortened(str(each[1]), 26),
                tone=lambda _: "muted",
                tip=lambda each: _fraction_text(each[1]),
            ),
        ]
        self.exact = Table(RowsModel(None, exact), tr("Exact chances"))
        self.selected = label("", "heading", wrap=True)
        choices_card = card(
            (scrolling(panel(column(self.form, None, label(advice, "small", wrap=True)))), 1)
        )
        choices_card.setFixedWidth(270)
        fractions = card(self.selected, (self.exact, 1))
        fractions.setFixedWidth(310)
        results = column(
            (row((card((self.chart, 1)), 1), fractions), 5), (card((self.table, 1), margin=6), 4)
        )
        self.lay_out(
            (row(choices_card, (results, 1)), 1), buttons=(None, button(tr("Close"), self.accept))
        )
        self.fit(1240, 700)
        self.table.selected.connect(self._show_selection)
        self._show(choices)

    def _show(self, choices: object) -> None:
        self.form.show_value(choices)
        try:
            self._shown = self._outlooks(choices)
        except InputError as error:
            self._shown, self.chart.advice = [], str(error)
        self.table.rows.set_rows(self._shown)
        if self._shown and not self.table.selection.place:
            self.table.selection.select((0,))
        self._show_selection()

    def _show_selection(self) -> None:
        most = max((max(each.chances) for each in self._shown), default=0)
        counts = range(1, max(1, most) + 1, 1 + most // _MOST_PLOTTED)
        series = [
            Series(each.name, {n: float(at_least(each.chances, n)) for n in counts})
            for each in self._shown
        ]
        number = next(iter(self.table.selection.numbers), -1)
        self.chart.show_series(series, tr("{what}, at least", what=self._counted), number)
        outlook = self._shown[number] if 0 <= number < len(self._shown) else None
        self.selected.setText(outlook.name if outlook else "")
        self.exact.rows.set_rows(list(outlook.chances.items()) if outlook else [])
