"""The rows of scores of a paper sheet, a box for each."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.warhammer.character.paper import PaperSheet, Scores
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche.warhammer.scores import ALL_SCORES, Rating, Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.callout import is_refusing, refusing
from escarmouche_gui.widgets.controls import LineEdit

_SCORE = Number(Rating | None)


class ScoreBoxes(QWidget):
    """One row is enough. `changed` takes a row's name in `PaperSheet`, with its scores.

    Enter goes to the next box, and several numbers in one box fill those that follow it. At the
    end of a row, it is `finished`.
    """

    finished = Signal()

    def __init__(self, changed: Callable[[dict[str, Any]], object]) -> None:
        super().__init__()
        self._changed, self._paper = changed, PaperSheet()
        titles = {"current": tr("Current"), "starting": tr("Starting"), "advances": tr("Advances")}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for place, score in enumerate(ALL_SCORES, 1):
            grid.addWidget(label(SCORES[score], "caption", centred=True), 0, place)
        self._boxes: dict[tuple[str, Score], LineEdit] = {}
        for line, (key, title) in enumerate(titles.items(), 1):
            grid.addWidget(label(title, "" if line == 1 else "muted"), line, 0)
            for place, score in enumerate(ALL_SCORES, 1):
                box = self._boxes[key, score] = LineEdit()
                box.setAccessibleName(labelled(title, SCORE_NAMES[score]))
                box.setAlignment(Qt.AlignmentFlag.AlignCenter)
                box.editingFinished.connect(partial(self._read, key, score))
                box.returnPressed.connect(partial(self._go_on, box))
                grid.addWidget(box, line, place)
        advice = tr("Type the current scores, the starting ones, or both. Tab skips an empty row.")
        grid.addWidget(label(advice, "small"), len(titles) + 1, 1, 1, len(ALL_SCORES))

    def _read(self, key: str, score: Score) -> None:
        box = self._boxes[key, score]
        if not box.isModified():
            return
        box.setModified(False)
        words = re.split(r"[\s|;]+", box.text().strip(" |;"))
        following = ALL_SCORES[ALL_SCORES.index(score) :]
        with refusing(box):
            try:
                if len(words) > len(following):
                    raise InputError(Message("There are more numbers than boxes left in this row."))
                typed = dict(
                    zip(following, (_SCORE.read(e.lstrip("+")) for e in words), strict=False)
                )
            except InputError:
                box.show_stored(str(getattr(self._paper, key).get(score, "")))
                raise
            scores = {**getattr(self._paper, key), **typed}
            self._changed({key: {at: each for at, each in scores.items() if each is not None}})

    def _go_on(self, box: LineEdit) -> None:
        key, score = next(place for place, each in self._boxes.items() if each is box)
        has_several = len(box.text().split()) > 1
        self._read(key, score)
        if is_refusing(self):
            return
        if score == ALL_SCORES[-1] or (has_several and not self._paper.missing):
            self.finished.emit()
        else:
            self.focusNextChild()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """From the first box of an empty row, Tab goes to the next row."""
        for key in ("current", "starting", "advances"):
            first = self._boxes[key, ALL_SCORES[0]]
            if forward and first.hasFocus() and not (first.text() or getattr(self._paper, key)):
                self._boxes[key, ALL_SCORES[-1]].setFocus()
                break
        return super().focusNextPrevChild(forward)

    def show_paper(self, paper: PaperSheet, sheet: Sheet) -> None:
        """An empty box shows faintly what follows from the others."""
        self._paper, character = paper, sheet.character
        derived: dict[str, Scores] = {
            "current": {score: sheet[score] for score in ALL_SCORES},
            "starting": character.profile,
            "advances": character.advances,
        }
        for (key, score), box in self._boxes.items():
            if not box.isModified():
                box.show_stored(str(getattr(paper, key).get(score, "")))
            box.setPlaceholderText(
                "" if score in paper.missing else str(derived[key].get(score, ""))
            )
