"""Ending a fight, with the offer to write its results back to the sheets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.operations.fights import WriteBack
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

Ending = Callable[[list[WriteBack]], object]


class EndingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        offers: Sequence[WriteBack],
        endings: Mapping[str, Ending],
        summary: QWidget | None = None,
    ) -> None:
        """`endings` are by the text of their buttons. The last is the usual one."""
        super().__init__(parent, [*endings][-1])
        self._offers = list(offers)
        *others, usual = ((text, partial(self._finish, end)) for text, end in endings.items())
        columns: list[Field[WriteBack]] = [
            Field(tr("Sheet"), lambda each: each.name, bold=True, detail=lambda each: each.summary),
            setting("wanted", tr("Write back"), Flag(), width=100),
        ]
        self.table = Table(
            RowsModel(None, columns, self._tick),
            tr("Sheets"),
            tr("There is nothing to write back."),
        )
        self.table.rows.set_rows(self._offers)
        advice = label(
            tr("The ticked sheets start their next fight as they end this one."), "muted", wrap=True
        )
        self.lay_out(
            *([(card(summary), 2)] if summary else []),
            advice,
            (card(self.table), 1),
            buttons=(
                None,
                self.cancel_button(),
                *(button(*each) for each in others),
                main := self.main_button(*usual),
            ),
        )
        main.setFocus()
        self.fit(*((760, 660) if summary else (560, 400)))

    def show_offers(self, offers: Sequence[WriteBack]) -> None:
        """Those that were ticked or unticked stay so."""
        wanted = {each.name: each.wanted for each in self._offers}
        self._offers = [replace(e, wanted=wanted.get(e.name, e.wanted)) for e in offers]
        self.table.rows.set_rows(self._offers)

    def _tick(self, place: Place, offer: WriteBack, _: str) -> None:
        self._offers[place[0]] = offer
        self.table.rows.set_rows(self._offers)

    def _finish(self, end: Ending) -> None:
        with refusing(self.table):
            end(self._offers)
            self.accept()
