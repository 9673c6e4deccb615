"""Several rolls of real dice that are due together, a box for each."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.referee import Answer, Question
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.callout import refuse
from escarmouche_gui.widgets.controls import LineEdit, prompted_edit

# Any more are asked for in the next form, so that the board keeps its room.
_MOST_ROWS = 4


def rolled(question: Question) -> Answer:
    assert question.dice is not None
    value = question.dice.total(question.dice.roll(Random()))
    return replace(question.blank, how="rolled", value=value)


class RollsForm(QWidget):
    """Enter goes to the next empty box. When none is left, it calls `finished`."""

    def __init__(self, finished: Callable[[], object]) -> None:
        super().__init__()
        self._finished = finished
        self.abreast = 3
        self.questions: Sequence[Question] = ()
        self._boxes: list[LineEdit] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self.hide()

    def ask(self, questions: Sequence[Question], wording: Callable[[Question], str]) -> None:
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        self.questions, self._boxes = questions, []
        self.setVisible(bool(questions))
        for at, question in enumerate(questions[: _MOST_ROWS * self.abreast]):
            box, text = prompted_edit(str(question.dice)), label(wording(question), wrap=True)
            box.setAccessibleName(text.text())
            box.setFixedWidth(64)
            box.returnPressed.connect(self._go_on)
            line, place = divmod(at, self.abreast)
            self._grid.addWidget(box, line, 2 * place)
            self._grid.addWidget(text, line, 2 * place + 1)
            self._grid.setColumnStretch(2 * place + 1, 1)
            box.show()
            self._boxes.append(box)

    def focus_next(self) -> bool:
        """The first empty box, if there is one."""
        empty = next((each for each in self._boxes if not each.text().strip()), None)
        (empty or self._boxes[-1]).setFocus()
        return empty is not None

    def _go_on(self) -> None:
        if self.answers() and not self.focus_next():
            self._finished()

    def answers(self, *, rolls_the_rest: bool = False) -> list[Answer]:
        """None at all if a box is refused."""
        found = {}
        for at, (question, box) in enumerate(zip(self.questions, self._boxes, strict=False)):
            try:
                if box.text().strip() and (dice := question.dice):
                    found[at] = replace(question.blank, value=dice.total(dice.read(box.text())))
            except InputError as error:
                box.setFocus()
                box.selectAll()
                refuse(box, error)
                return []
        if rolls_the_rest:
            return [found.get(at) or rolled(each) for at, each in enumerate(self.questions)]
        return list(found.values())
