"""The rolls and choices that equip a character, as rows that can each be set anew."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QModelIndex

from escarmouche.common.language import tr
from escarmouche.common.text import sort_key
from escarmouche.warhammer.character.picks import Pick, Step
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action
from escarmouche_gui.widgets.systems import keys

_REROLL_COLUMN = 4


class StepsTable(Table):
    """`changed` is called once `picks` holds what the user did."""

    def __init__(self, name: str, advice: str, changed: Callable[[], object]) -> None:
        self.picks: dict[str, Pick] = {}
        self._changed, self._attempts = changed, 0
        columns: list[Field[Step]] = [
            Field(tr("Step"), lambda step: str(step.label)),
            Field(
                tr("Roll"),
                lambda step: str(step.dice or ""),
                width=52,
                centred=True,
                tone=lambda _: "muted",
            ),
            Field(
                tr("Your dice"),
                lambda step: " ".join(map(str, step.faces)),
                Step.typed,
                width=76,
                centred=True,
                applies=lambda step: step.dice is not None,
                tone=lambda _: "accent",
            ),
            Field(
                tr("Result"),
                lambda step: step.result,
                _choice_named,
                Choice(options=self._options),
                bold=True,
                editable=lambda step: bool(step.options),
                tone=lambda step: "accent" if step.is_given else "text",
            ),
            Field(
                "",
                lambda _: "",
                width=28,
                glyph=lambda _: "dice-5-outline",
                tip=lambda _: tr("Roll this one"),
            ),
        ]
        rows = RowsModel(
            None,
            columns,
            lambda place, pick, _: self._set(place[0], pick),
            identity=lambda step: step.key,
        )
        super().__init__(rows, name, advice)
        self.clicked.connect(
            lambda index: self._reroll(index) if index.column() == _REROLL_COLUMN else None
        )
        action(
            self,
            tr("Roll this one"),
            lambda: self._reroll(self.currentIndex()),
            "dice-5-outline",
            *keys("F5", macos=["Ctrl+R", "F5"]),
        )

    def show_steps(self, steps: Sequence[Step]) -> None:
        self.rows.set_rows(steps)

    def _options(self) -> Mapping[str, str]:
        """Those of the current row, by name, as the column shows names."""
        if not (index := self.currentIndex()).isValid():
            return {}
        step: Step = self.rows.value((index.row(),))
        return {name: name for name in sorted(map(step.name, step.options), key=sort_key)}

    def _set(self, row: int, pick: Pick) -> None:
        self.picks[self.rows.value((row,)).key] = pick
        self._changed()

    def _reroll(self, index: QModelIndex) -> None:
        if index.isValid():
            self._attempts += 1
            self._set(index.row(), Pick(attempt=self._attempts))


def _choice_named(step: Step, name: str) -> Pick:
    return Pick(
        choice=next((each for each in step.options if step.name(each) == name), step.choice)
    )
