"""Giving an amount of something to one character or to several, in any game."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.widgets.basics import button, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import prompted_edit

# Takes the gesture's label, and what to make of each character. It may raise an InputError.
Give = Callable[[Message, Callable[[Any], Any]], object]


class Gift(QWidget):
    """An amount, and the button that gives it."""

    def __init__(self, give: Give, prompt: str, input: Text, verb: str, glyph: str) -> None:
        super().__init__()
        self._give, self._input = give, input
        self.amount = prompted_edit(prompt)
        self.amount.returnPressed.connect(self.send)
        self.line = row((self.amount, 1), button(verb, self.send, glyph), spacing=4)
        self.setLayout(self.line)

    def gift(self, amount: Any) -> tuple[Message, Callable[[Any], Any]]:
        raise NotImplementedError

    def send(self) -> None:
        with refusing(self.amount):
            self._give(*self.gift(self._input.read(self.amount.text())))
            self.amount.show_stored("")
