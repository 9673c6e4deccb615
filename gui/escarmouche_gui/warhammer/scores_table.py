"""The fourteen scores, a column each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from escarmouche.common.language import tr
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.warhammer.scores import ALL_SCORES, Rating, Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES
from escarmouche_gui.editing.delegates import ROW_HEIGHT
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Number, Text
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.theme import Tone


@dataclass(frozen=True, slots=True)
class ScoreRow:
    """`key` is handed back with an edit. A row without one is derived, and cannot be edited."""

    label: str
    values: Mapping[Score, int]
    key: str = ""
    is_change: bool = False
    tips: Mapping[Score, str] = field(default_factory=dict)
    tones: Mapping[Score, Tone] = field(default_factory=dict)

    def text(self, score: Score) -> str:
        value = self.values.get(score, 0)
        return (signed(value) if value else "") if self.is_change else str(value)


class ScoresTable(Table):
    """`store` takes the row's key, the score and its new value."""

    def __init__(
        self, store: Callable[[str, Score, int], object], *, label_width: int = 84
    ) -> None:
        def commit(_: Place, edit: tuple[str, Score, int], __: str) -> None:
            store(*edit)

        name: Field[ScoreRow] = Field(
            "", lambda row: row.label, width=label_width, tone=lambda _: "muted"
        )
        super().__init__(RowsModel(None, [name, *map(_column, ALL_SCORES)], commit), tr("Profile"))
        self.setSelectionBehavior(Table.SelectionBehavior.SelectItems)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_rows(self, rows: Sequence[ScoreRow]) -> None:
        self.rows.set_rows(rows)
        self.setFixedHeight(self.sizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(
            400, self.horizontalHeader().sizeHint().height() + ROW_HEIGHT * self.rows.rowCount() + 2
        )


def _column(score: Score) -> Field[ScoreRow]:
    def put(row: ScoreRow, typed: str) -> Any:
        number = Number(Modifier, change=True) if row.is_change else Number(Rating)
        return row.key, score, number.read(typed)

    return Field(
        SCORES[score],
        lambda row: row.text(score),
        put,
        Text(),
        hint=SCORE_NAMES[score],
        centred=True,
        bold=lambda row: not (row.key or row.is_change),
        editable=lambda row: bool(row.key),
        tip=lambda row: row.tips.get(score, ""),
        tone=lambda row: row.tones.get(score, "text"),
    )


def score_columns(
    name: str, kind: Literal["required", "optional", "changes"], *, width: int
) -> list[Field[Any]]:
    """A column for each score of rows that hold a profile or a scheme as `name`."""
    number = {
        "required": Number(Rating),
        "optional": Number(Rating | None),
        "changes": Number(Modifier, change=True),
    }[kind]

    def column(score: Score) -> Field[Any]:
        def put(row: Any, value: int | None) -> Any:
            scores = {**getattr(row, name), score: value}
            absent = 0 if kind == "changes" else None
            kept = {key: scores[key] for key in ALL_SCORES if scores.get(key, absent) != absent}
            return msgspec.structs.replace(row, **{name: kept})

        return Field(
            SCORES[score],
            lambda row: getattr(row, name).get(score),
            put,
            number,
            width=width,
            hint=SCORE_NAMES[score],
        )

    return [column(score) for score in ALL_SCORES]
