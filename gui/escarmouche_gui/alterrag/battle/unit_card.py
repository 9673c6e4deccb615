"""The selected unit's whole card, where losses and gems are also corrected."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.cards import line_name, text_body
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.fronts import usual_line
from escarmouche.alterrag.play.gems import gems_of, holds_of
from escarmouche.alterrag.play.state import Force, Rank, State
from escarmouche.alterrag.terms import FORMATION_RULES
from escarmouche.common.language import labelled, tr
from escarmouche.reports.alterrag.forces import card_text
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action, column, label, row, tip, tool
from escarmouche_gui.widgets.callout import refusing

_GEMS = 3


@dataclass(frozen=True, slots=True)
class _Line:
    unit: int
    line: int
    rank: Rank
    card: str
    in_melee: bool

    def losing(self, levels: int) -> ev.Lose | None:
        if not levels:
            return None
        return ev.Lose(
            unit=self.unit, line=self.line, figures=0, wounds=levels, in_melee=self.in_melee
        )

    def left_with(self, figures: int) -> ev.Lose | None:
        """The wounded figure keeps his wounds, unless figures are given back."""
        wounds = self.rank.wounds if figures <= self.rank.standing else 0
        return self.losing(self.rank.levels_left - max(0, figures * self.rank.levels - wounds))


def _texts(row: _Line) -> str:
    return "\n\n".join(labelled(each.name, text_body(each)) for each in row.rank.figure.texts[:8])


class UnitCard(QWidget):
    def __init__(self, carry_out: Callable[[ev.Action], object]) -> None:
        super().__init__()
        self._carry_out = carry_out
        self._shown: tuple[int, Force, bool] | None = None
        number = Number(Annotated[int, Meta(ge=0, le=999)])
        columns: list[Field[_Line]] = [
            Field(
                "",
                lambda row: line_name(row.rank.figure),
                bold=True,
                detail=lambda row: row.card,
                tip=_texts,
                tone=lambda row: "text" if row.rank.standing else "faint",
            ),
            Field(
                tr("Standing"),
                lambda row: row.rank.standing,
                _Line.left_with,
                number,
                width=54,
                detail=lambda row: f"/ {row.rank.figure.count}",
            ),
            Field(
                tr("Levels"),
                lambda row: row.rank.levels_left,
                lambda row, left: row.losing(row.rank.levels_left - left),
                number,
                width=50,
                hint=tr("Wound levels"),
                detail=lambda row: f"/ {row.rank.levels * row.rank.figure.count}",
            ),
            Field(
                tr("Gems"),
                lambda row: gems_of(row.rank),
                lambda row, gems: ev.SetGems(unit=row.unit, line=row.line, gems=gems),
                number,
                width=50,
                hint=tr("It starts at his POW. Type what he spends or recovers."),
                applies=lambda row: bool(holds_of(row.rank)),
            ),
        ]
        self.lines = Table(
            RowsModel(None, columns, lambda _, action, __: action and carry_out(action)),
            tr("Figures"),
            tr("Select a unit."),
        )
        self.name = label("", "heading", wrap=True)
        harm = tool(action(self, tr("Lose a level"), lambda: self._lose(1), "heart-minus-outline"))
        heal = tool(action(self, tr("Give one back"), lambda: self._lose(-1), "heart-plus-outline"))
        self.setLayout(
            column(row((self.name, 1), harm, heal, spacing=4), (self.lines, 1), spacing=0)
        )

    def _lose(self, levels: int) -> None:
        """From the selected line, or else from the one that takes blows."""
        if self._shown and self._shown[1].ranks:
            line = self.lines.rows.value(
                self.lines.selection.place or (usual_line(self._shown[1]),)
            )
            with refusing(self.name):
                self._carry_out(line.losing(levels))

    def show_unit(self, state: State, unit: int) -> None:
        shown = unit, state[unit], state.melee_of(unit) is not None
        if shown == self._shown:
            return
        if self._shown and self._shown[0] != unit:
            self.lines.clearSelection()
        self._shown, force = shown, state[unit]
        self.name.setText(force.label)
        self.name.setToolTip(tip(FORMATION_RULES[force.formation]))
        self.lines.rows.set_rows(
            [
                _Line(unit, at, rank, card_text(rank), shown[2])
                for at, rank in enumerate(force.ranks)
            ]
        )
        self.lines.setColumnHidden(_GEMS, not any(map(holds_of, force.ranks)))
