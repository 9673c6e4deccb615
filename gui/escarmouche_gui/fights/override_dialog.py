"""Overriding a die or a result of the last action."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.common.referee import Answer, overridden
from escarmouche.common.vocabulary import Vocabulary
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import card, label
from escarmouche_gui.widgets.dialogs import Dialog


class OverrideDialog(Dialog):
    """`replay` decides the action again, from these answers."""

    def __init__(
        self,
        parent: QWidget,
        answers: Sequence[Answer],
        purposes: Vocabulary,
        replay: Callable[[list[Answer]], object],
    ) -> None:
        super().__init__(parent, tr("Override the last action"))
        self._answers = [answer for answer in answers if answer.how != "chosen"]
        choices = [answer for answer in answers if answer.how == "chosen"]
        columns: list[Field[Answer]] = [
            Field(
                tr("Roll or result"),
                lambda each: purposes[each.purpose],
                detail=lambda each: each.fighter,
            ),
            Field(
                tr("Value"),
                lambda each: each.value,
                overridden,
                Number(int),
                width=110,
                bold=True,
                detail=lambda each: "" if each.was is None else tr("was {value}", value=each.was),
                tone=lambda each: "text" if each.was is None else "warning",
            ),
        ]
        self.table = Table(RowsModel(None, columns, self._change), tr("Rolls and results"))
        self.table.rows.set_rows(self._answers)
        self.table.selection.select((0,), column=1)
        advice = tr(
            "Change a value, and the action is played again from it. The other dice stand, and "
            "the log says what you changed."
        )
        apply = self.main_button(tr("Override"), self.accept)
        apply.setDefault(False)  # Enter ends the edit of a value
        self.lay_out(
            label(advice, "muted", wrap=True),
            (card(self.table), 1),
            buttons=(None, self.cancel_button(), apply),
        )
        self.resize(480, 500)
        self.accepted.connect(lambda: replay(self._answers + choices))

    def _change(self, place: Place, answer: Answer, _: str) -> None:
        self._answers[place[0]] = answer
        self.table.rows.set_rows(self._answers)
