"""The bar that asks for real dice, or for a choice, in the middle of an action."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QPushButton

from escarmouche.common.language import labelled, tr
from escarmouche.common.referee import Question
from escarmouche.common.text import with_minus
from escarmouche.common.vocabulary import Vocabulary
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.fights.rolls_form import RollsForm, rolled
from escarmouche_gui.widgets.basics import action, button, column, label, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import prompted_edit

_BUTTONS_ABREAST, _MOST_NUMBERS = 3, 8


class Prompt(QFrame):
    """`answered` takes the answers. There are none if the action is called off."""

    def __init__(self, purposes: Vocabulary, answered: Callable[..., object]) -> None:
        super().__init__()
        self.setObjectName("prompt")
        self._purposes, self._answered = purposes, answered
        self.question: Question | None = None
        self.text = label("", "heading", wrap=True)
        self.context = label("", "small", wrap=True)
        self.faces = prompted_edit(tr("Your dice"))
        self.faces.setFixedWidth(96)
        self.faces.returnPressed.connect(self._read_faces)
        self._dice_controls = (
            self.faces,
            button(tr("OK"), self._read_faces, primary=True),
            button(tr("Roll for me"), self._roll),
        )
        self._options = QGridLayout()
        self._options.setSpacing(4)
        self._buttons: list[QPushButton] = []
        cancel = action(self, tr("Cancel"), answered, "", "Esc")
        controls = row(
            *self._dice_controls, self._options, button(tr("Cancel"), cancel.trigger), spacing=4
        )
        self._box = row((column(self.text, self.context, spacing=0), 1), controls, spacing=4)
        self.rolls = RollsForm(self._read_faces)
        self.setLayout(column(self._box, self.rolls, spacing=4, margin=6))
        self.hide()

    def stack(self) -> None:
        """For a place that is tall rather than wide."""
        self._box.setDirection(QBoxLayout.Direction.TopToBottom)
        self.rolls.abreast = 1

    def ask_again(self) -> None:
        """Give the focus back to the question."""
        if self.rolls.questions:
            self.rolls.focus_next()
        else:
            self.ask(self.question)

    def ask(self, question: Question | None, others: Sequence[Question] = ()) -> None:
        """The `others` are real dice that are due with it."""
        self.question = question
        self.rolls.ask([question, *others] if question and others else [], self._wording)
        self.setVisible(question is not None)
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = []
        if question is None:
            return
        blank = question.blank
        # A number with few values is a choice among buttons.
        is_typed = question.dice is not None or bool(
            question.text and blank.high - blank.low >= _MOST_NUMBERS
        )
        for control in self._dice_controls:
            control.setVisible(is_typed)
        self._dice_controls[-1].setVisible(question.dice is not None)
        self.faces.setPlaceholderText(
            f"{with_minus(blank.low)} … {blank.high}" if question.text else tr("Your dice")
        )
        self.text.setText(str(question.text or self._wording(question)))
        if others:
            self.text.setText(tr("{count} rolls are due", count=len(others) + 1))
            self.faces.hide()
            self.rolls.focus_next()
            return
        if is_typed:
            self.faces.show_stored("")
            self.faces.setFocus()
            return
        options = [
            (str(name), replace(blank, choice=key)) for key, name in question.options.items()
        ]
        if question.text:
            options = [
                (str(each), replace(blank, value=each)) for each in range(blank.low, blank.high + 1)
            ]
        abreast = _MOST_NUMBERS if question.text else _BUTTONS_ABREAST
        for name, answer in options:
            choice = button(name, partial(self._answered, answer), primary=True)
            if question.text:
                choice.setShortcut(name)
            choice.setAutoDefault(True)  # so that Enter presses it
            self._options.addWidget(choice, *divmod(len(self._buttons), abreast))
            choice.show()
            self._buttons.append(choice)
        # No number is likelier than another, so Enter must not give one.
        (self if question.text else self._buttons[0]).setFocus()

    def _wording(self, question: Question) -> str:
        asked = labelled(question.blank.fighter, self._purposes[question.blank.purpose])
        against = "" if question.chance is None else f" ≤ {question.chance}"
        return f"{asked} ({question.dice}{against})" if question.dice else asked

    def _read_faces(self) -> None:
        if self.rolls.questions:
            if answers := self.rolls.answers():
                self._answered(*answers)
        elif self.question and (dice := self.question.dice):
            with refusing(self.faces):
                self.faces.selectAll()
                self._answered(
                    replace(self.question.blank, value=dice.total(dice.read(self.faces.text())))
                )
        elif self.question:
            with refusing(self.faces):
                self.faces.selectAll()
                blank = self.question.blank
                number = Number(Annotated[int, Meta(ge=blank.low, le=blank.high)])
                self._answered(replace(blank, value=number.read(self.faces.text())))

    def _roll(self) -> None:
        if not self.rolls.questions:
            self._answered(*map(rolled, filter(None, [self.question])))
        elif answers := self.rolls.answers(rolls_the_rest=True):
            self._answered(*answers)
