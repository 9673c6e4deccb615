"""The results of tests and dice, kept in the library beside the document that they concern."""

import datetime
from functools import partial
from random import Random
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from escarmouche.common.dice import Dice
from escarmouche.common.language import tr
from escarmouche.common.rolls import Roll, free_roll
from escarmouche.operations.rolls import keep_rolls, kept_rolls
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, column, row, set_look
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import prompted_edit
from escarmouche_gui.widgets.theme import Tone

_GLYPHS = {True: "check-circle", False: "close-circle", None: "dice-multiple-outline"}
_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "text"}


class RollLog(QWidget):
    """With a roller for any dice."""

    def __init__(self, editor: Editor[Any], advice: str, *, is_wide: bool = False) -> None:
        super().__init__()
        self._editor, self.random = editor, Random()
        result: Field[Roll] = Field(
            tr("Results"),
            lambda each: each.text,
            bold=True,
            detail=lambda each: " · ".join(filter(None, (each.sums, _time_text(each.when)))),
            glyph=lambda each: _GLYPHS[each.passed],
            tone=lambda each: _TONES[each.passed],
        )
        self.results = Table(RowsModel(None, [result]), tr("Results"), advice, headed=False)
        self.formula = prompted_edit(tr("Any dice, as 2D6+1"))
        self.formula.returnPressed.connect(self._roll_typed)
        quick = [
            button(f"D{sides}", partial(self._roll, Dice(1, sides))) for sides in (4, 6, 8, 10, 100)
        ]
        for each in quick:
            set_look(each, "tight")
        roller = (row if is_wide else column)(row(*quick, spacing=2), self.formula, spacing=4)
        self.setLayout(column((self.results, 1), roller, spacing=4))

    def showEvent(self, event: QShowEvent) -> None:
        """Other pages add to it too."""
        with refusing(self):
            self._show()

    def _show(self) -> None:
        self.results.rows.set_rows(kept_rolls(self._editor.store.library, self._editor.document_id))
        self.results.scrollToTop()

    def record(self, *rolls: Roll) -> None:
        keep_rolls(self._editor.store.library, self._editor.document_id, rolls)
        self._show()

    def _roll(self, dice: Dice) -> None:
        with refusing(self.formula):
            self.record(free_roll(dice, dice.roll(self.random), datetime.datetime.now()))

    def _roll_typed(self) -> None:
        with refusing(self.formula):
            self._roll(Dice.parse(self.formula.text()))


def _time_text(when: datetime.datetime) -> str:
    return when.strftime("%H:%M" if when.date() == datetime.date.today() else "%Y-%m-%d")
