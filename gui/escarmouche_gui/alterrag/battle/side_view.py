"""One side of a battle at a glance: each unit's strength and state, and whether it has acted."""

from collections.abc import Callable
from dataclasses import dataclass

from escarmouche.alterrag.catalogue.cards import line_name
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.state import Force, Melee, Rank, State
from escarmouche.common.language import tr
from escarmouche.common.text import shortened
from escarmouche.reports.alterrag.forces import card_text, condition_text, figures_text
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.theme import Tone

_LONGEST_LABEL = 26


@dataclass(frozen=True, slots=True)
class _Row:
    unit: int
    label: str
    condition: str
    tone: Tone
    figures: str
    health: float
    might: str
    has_acted: bool | None
    ranks: tuple[Rank, ...]


def _row(unit: int, force: Force, melee: Melee | None, phase: ev.Phase) -> _Row:
    levels = sum(each.levels * each.figure.count for each in force.ranks)
    return _Row(
        unit,
        force.label,
        condition_text(force, melee),
        "faint" if not force.is_present else "bad" if "routed" in force.flags else "text",
        figures_text(force),
        sum(each.levels_left for each in force.ranks) / max(1, levels),
        str(force.might) if force.melee_might == force.might else f"{force.might} × 2",
        phase in force.acted if force.is_present else None,
        force.ranks,
    )


class SideView(Table):
    def __init__(self, side: int, carry_out: Callable[[ev.Action], object]) -> None:
        columns: list[Field[_Row]] = [
            Field(
                tr("Unit"),
                lambda row: shortened(row.label, _LONGEST_LABEL),
                bold=True,
                detail=lambda row: f"{tr('Might {might}', might=row.might)} · {row.condition}",
                tone=lambda row: row.tone,
                side=lambda _: side,
                tip=lambda row: "\n\n".join(
                    (row.label, *(f"{line_name(e.figure)}\n{card_text(e)}" for e in row.ranks[:6]))
                ),
            ),
            Field(
                tr("Figures"),
                lambda row: row.figures,
                width=56,
                centred=True,
                meter=lambda row: row.health,
            ),
            Field(
                tr("Done"),
                lambda row: row.has_acted,
                lambda row, done: ev.SetActed(unit=row.unit, present=done),
                Flag(),
                width=36,
                hint=tr("Whether it has acted in this phase."),
                applies=lambda row: row.has_acted is not None,
            ),
        ]
        super().__init__(
            RowsModel(None, columns, lambda _, action, __: carry_out(action)),
            f"{tr('Side')} {'AB'[side]}",
        )
        self._side = side
        self._known: dict[int, tuple[object, _Row]] = {}

    @property
    def unit(self) -> int | None:
        return next((row.unit for row in self.selection.values), None)

    def select_unit(self, unit: int | None) -> None:
        if unit != self.unit:
            self.selection.select(*((at,) for at, each in enumerate(self._known) if each == unit))

    def show_state(self, state: State) -> None:
        for unit, force in enumerate(state.forces):
            key = force, state.melee_of(unit), state.phase
            if force.side == self._side and self._known.get(unit, (None,))[0] != key:
                self._known[unit] = key, _row(unit, *key)
        self.rows.set_rows([row for _, row in self._known.values()])
