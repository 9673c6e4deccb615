"""One test for several characters at once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import sort_key
from escarmouche.common.values import Count, Modifier
from escarmouche.operations.rolls import keep_rolls
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.rolls import group_test
from escarmouche.warhammer.character.score_tests import figure_for, names_of_tests
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.roll_log import RollLog
from escarmouche_gui.widgets.basics import button, column, row
from escarmouche_gui.widgets.callout import refusing


@dataclass(frozen=True, slots=True)
class Trial:
    test: str = "observe"
    modifier: int = 0
    figure: int | None = None


class GroupTest(QWidget):
    """`sheets` gives those who take it, by id."""

    def __init__(self, editor: Editor[Campaign], sheets: Callable[[], Mapping[str, Sheet]]) -> None:
        super().__init__()
        self._editor, self._sheets = editor, sheets
        names = sorted(
            ((key, str(name)) for key, name in names_of_tests().items()),
            key=lambda pair: sort_key(pair[1]),
        )
        figure = setting(
            "figure",
            tr("GM's figure"),
            Number(Count | None),
            applies=lambda trial: figure_for(trial.test) is not None,
            tip=lambda trial: str(figure_for(trial.test)),
        )
        self.form = Form(
            lambda trial, _: self._show(trial),
            [setting("test", tr("Test"), Choice(options=dict(names)))],
            [setting("modifier", tr("Modifier"), Number(Modifier, change=True)), figure],
        )
        self.form.setFixedWidth(220)
        self.log = RollLog(
            editor, tr("Each result shows here, and on the character's own sheet."), is_wide=True
        )
        roll = button(tr("Group test"), self._roll, "dice-multiple", primary=True)
        self.setLayout(row(column(self.form, roll, None), (self.log, 1), spacing=10))
        self._show(Trial())

    def _show(self, trial: Trial) -> None:
        self.trial = trial
        self.form.show_value(trial)

    def _roll(self) -> None:
        trial, library = self.trial, self._editor.store.library
        with refusing(self.form):
            results = group_test(
                self._sheets(), trial.test, trial.modifier, trial.figure, self.log.random
            )
            self.log.record(*results.values())
            for key, result in results.items():
                keep_rolls(library, key, [result])
