"""Tests at a click."""

from dataclasses import dataclass
from functools import partial
from random import Random

from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.common.dice import Dice
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Modifier
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.score_tests import TERROR_INSANITY, passes, score_tests
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.terms import SCORES
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, column, label, panel, row, scrolling, tip
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import prompted_edit

_D100 = Dice(1, 100)


@dataclass(frozen=True, slots=True)
class Result:
    verdict: str
    sums: str
    is_passed: bool


class ScoreTestsPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._editor = editor
        self._random = Random()
        self._modifier = 0
        self._results: list[Result] = []
        modifier: Field[int] = Field(
            tr("Modifier"), int, lambda _, value: value, Number(Modifier, change=True)
        )
        self.modifier = Form(self._set_modifier, [modifier])
        self.real_roll = prompted_edit(tr("Your D100"))
        self.real_roll.setPlaceholderText(tr("or let it roll"))
        self.buttons = {
            key: button("", partial(self.take, key)) for key in score_tests(derive(editor.document))
        }
        scores, named = QGridLayout(), QGridLayout()
        for grid, across in ((scores, 6), (named, 3)):
            grid.setSpacing(4)
            for place, key in enumerate(
                key for key in self.buttons if (key in SCORES) == (grid is scores)
            ):
                grid.addWidget(self.buttons[key], *divmod(place, across))
        result: Field[Result] = Field(
            tr("Results"),
            lambda each: each.verdict,
            bold=True,
            detail=lambda each: each.sums,
            glyph=lambda each: "check-circle" if each.is_passed else "close-circle",
            tone=lambda each: "good" if each.is_passed else "bad",
        )
        self.results = Table(
            RowsModel(None, [result]), tr("Results"), tr("Click a test to roll it.")
        )
        self.terror = button(
            tr("Add D6 insanity points"), self._suffer_terror, "head-alert-outline"
        )
        self.terror.hide()
        real = column(label(tr("Your D100"), "caption"), self.real_roll, spacing=2)
        left = panel(column(row((self.modifier, 1), (real, 1), None), scores, named, None))
        self.setLayout(
            row((scrolling(left), 2), (column((self.results, 1), self.terror), 1), spacing=12)
        )
        editor.watch(self._show)

    def _set_modifier(self, modifier: int, _: str) -> None:
        self._modifier = modifier
        self._show(self._editor.document)

    def _show(self, character: Character) -> None:
        self._tests = score_tests(derive(character), self._modifier)
        self.modifier.show_value(self._modifier)
        for key, test in self._tests.items():
            name = SCORES[key] if key in SCORES else str(test.name)
            self.buttons[key].setText(f"{name} {test.chance.value}")
            self.buttons[key].setAccessibleName(str(test.name))
            self.buttons[key].setToolTip(tip(test.chance.explanation))

    def take(self, key: str) -> None:
        typed = self.real_roll.text().strip()
        with refusing(self.real_roll):
            roll = sum(_D100.read(typed) if typed else _D100.roll(self._random))
            test = self._tests[key]
            is_passed = passes(roll, test.chance.value)
            values = {"name": test.name, "roll": roll, "chance": test.chance.value}
            if is_passed:
                verdict = tr("{name}: passed, {roll} against {chance}", **values)
            else:
                verdict = tr("{name}: failed, {roll} against {chance}", **values)
            self._record(Result(verdict, " · ".join(map(str, test.chance.steps)), is_passed))
            self.real_roll.show_stored("")
            self.terror.setVisible(key == "terror" and not is_passed)

    def _record(self, result: Result) -> None:
        self._results = [result, *self._results[:99]]
        self.results.rows.set_rows(self._results)
        self.results.scrollToTop()

    def _suffer_terror(self) -> None:
        points = sum(TERROR_INSANITY.roll(self._random))
        gesture = Message("Terror: +{points} insanity", points=points)
        if self._editor.attempt(
            gesture, self._editor.changed(insanity=self._editor.document.insanity + points)
        ):
            self._record(Result(str(gesture), "", False))
            self.terror.hide()
