"""The sheet's rolls: their difficulty, and the latest result."""

import datetime
from collections.abc import Callable
from random import Random

from PySide6.QtWidgets import QPushButton, QWidget

from escarmouche.bloodlust import sheet, sheet_rolls
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.terms import DESIRES
from escarmouche.common.dice import Dice
from escarmouche.common.language import Message, tr
from escarmouche.common.referee import TypedOrRolled
from escarmouche.common.sums import total
from escarmouche.common.text import signed
from escarmouche.operations.rolls import keep_rolls
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.roll_log import RollLog
from escarmouche_gui.widgets.basics import button, label, row, set_look, tip
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import ComboBox, prompted_edit

CheckOf = Callable[[Bearer], sheet_rolls.Check]


class RollBar(QWidget):
    def __init__(self, editor: Editor[Bearer]) -> None:
        super().__init__()
        self._editor, self.random = editor, Random()
        self.difficulty, self.result = ComboBox(), label("", "muted", wrap=True)
        self.difficulty.setAccessibleName(tr("Difficulty"))
        for each in sheet_rolls.DIFFICULTIES:
            self.difficulty.addItem(f"{tr('Difficulty')} {signed(each) if each else 0}", each)
        self.difficulty.setCurrentIndex(sheet_rolls.DIFFICULTIES.index(0))
        self.difficulty.setFixedWidth(140)
        self.result.setText(tr("Click a die to roll it."))
        control = self.button(sheet_rolls.of_control, lambda _: f"{tr('Control')} ")
        reputation = self.button(sheet_rolls.of_reputation, lambda _: f"{DESIRES['reputation']} ")
        editor.watch(lambda bearer: control.setHidden(bearer.god_weapon is None))
        self.thrown = prompted_edit(tr("Your D100"))
        self.thrown.setToolTip(tip(tr("With real dice, type the roll and then click the chance.")))
        self.thrown.setFixedWidth(86)
        self.setLayout(row(control, reputation, self.difficulty, self.thrown, (self.result, 1)))

    def button(self, check_of: CheckOf, caption: Callable[[Bearer], str]) -> QPushButton:
        made = button("", lambda: self.roll(check_of), "dice-multiple-outline")

        def show(bearer: Bearer) -> None:
            check = check_of(bearer)
            made.setText(f"{caption(bearer)}{total(check.chance)}\u00a0%")
            made.setAccessibleName(tr("Roll: {name}", name=check.name))
            made.setToolTip(tip(sheet.parts_text(check.chance)))

        self._editor.watch(show)
        return made

    def roll(self, check_of: CheckOf) -> None:
        with refusing(self.thrown):
            referee = TypedOrRolled(self.random, {"": self.thrown.text()})
            self._record(check_of, referee.roll("", "", Dice(1, 100)))
            self.thrown.show_stored("")

    def _record(self, check_of: CheckOf, face: int) -> None:
        editor = self._editor
        record, bearer = sheet_rolls.rolled(
            editor.document,
            check_of(editor.document),
            self.difficulty.currentData(),
            face,
            datetime.datetime.now(),
        )
        self.result.setText(record.text)
        set_look(self.result, "good" if record.passed else "bad")
        with refusing(self):
            keep_rolls(editor.store.library, editor.document_id, [record])
            if bearer != editor.document:
                editor.edit(Message("Tick for experience"), bearer)
            for log in editor.findChildren(RollLog):
                log.record()
