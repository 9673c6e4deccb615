"""A question on an open value, answered in one click."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.alterrag.catalogue.open_values import Answer
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.findings import Question
from escarmouche.common.language import tr, tr_count
from escarmouche.operations.alterrag import answer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.widgets.basics import button, column, label, literal, row, tip
from escarmouche_gui.widgets.callout import refusing

_MOST_CHOICES = 6


class QuestionBar(QWidget):
    """It shows one question at a time. `event_id` is that of the event whose terms apply."""

    answered = Signal()

    def __init__(self, editor: Editor[Any], *, across: int = _MOST_CHOICES) -> None:
        super().__init__()
        self._editor, self.event_id = editor, ""
        self._question: Question | None = None
        self.text, self.more = label("", "warning", wrap=True), label("", "muted")
        self._buttons = [button("", partial(self._choose, at)) for at in range(_MOST_CHOICES)]
        grid = QGridLayout()
        grid.setSpacing(4)
        for at, each in enumerate(self._buttons):
            each.setStyleSheet("padding-left: 5px; padding-right: 5px;")
            grid.addWidget(each, *divmod(at, across))
        price = attribute(Profile, "cost", tr("Price in AP"), Number(), width=90)
        self._price = Form(
            lambda card, _: self._answer(card.cost),
            [replace(price, get=lambda _: None)],
            captions=False,
        )
        self._price.control(tr("Price in AP")).setToolTip(
            tip(tr("Type the price, then press Enter."))
        )
        self.setLayout(
            column(row((self.text, 1), self.more), row(grid, self._price, None), spacing=3)
        )
        self.hide()

    def show_questions(self, questions: Sequence[Question]) -> None:
        self.setVisible(bool(questions))
        if not questions:
            self._question = None
            return
        others = len(questions) - 1
        more = tr_count("{count} more question", "{count} more questions", others)
        self.more.setText(more if others else "")
        self._question = question = questions[0]
        self.text.setText(str(question.message))
        names = list(question.choices.values())
        for at, each in enumerate(self._buttons):
            each.setVisible(at < len(names))
            each.setText(literal(str(names[at])) if at < len(names) else "")
        self._price.setVisible(question.topic == "cost")
        if question.topic == "cost":
            self._price.show_value(question.profile)

    def _choose(self, at: int) -> None:
        if self._question:
            with refusing(self):
                self._answer(list(self._question.choices)[at])

    def _answer(self, given: Answer) -> None:
        store = self._editor.store
        if self._question:
            step = answer(store, self._question, given, self.event_id)
            store.run(step, self._editor.document_id, is_long=len(step.changes) > 1)
            self.answered.emit()
