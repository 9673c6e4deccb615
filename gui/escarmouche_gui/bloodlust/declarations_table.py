"""Every fighter's life and declaration, in one table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QItemSelectionModel, Qt
from PySide6.QtGui import QMouseEvent

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust import short_declarations as short
from escarmouche.bloodlust.declaration import Declaration, weapon_at
from escarmouche.bloodlust.events import Declare
from escarmouche.bloodlust.narration import counted, troubles
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.common.language import tr
from escarmouche.common.sums import total
from escarmouche.common.text import with_minus
from escarmouche_gui.bloodlust.ladder_view import side_of
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.model import Index, Place, RowsModel
from escarmouche_gui.editing.views import Table

Edit = Callable[[State, Combatant, str], Declaration]
_FIRST_CHOICE = 2


@dataclass(frozen=True, slots=True)
class _Row:
    """What is shown, worked out once: Qt asks for each cell many times."""

    label: str
    side: int
    can_fight: bool
    life: tuple[int, int]
    armour: int
    troubles: str
    weapon: str
    later_targets: str
    is_target_gone: bool
    # For each of the four choices, its key and its options.
    chosen: tuple[tuple[str, Mapping[str, str]], ...]


def _row(state: State, fighter: Combatant, foes: Mapping[str, str]) -> _Row:
    said, target = fighter.said, short.target_of(state, fighter)
    weapon = weapon_at(
        fighter.character, said.weapon if said.tactic else said.shot_weapon if said.shot else None
    )
    later = len(said.targets) - 1
    return _Row(
        fighter.label,
        side_of(state, fighter.label),
        fighter.can_fight,
        (fighter.life, sheet.life(fighter.character)),
        total(sheet.protection(fighter.character)),
        ", ".join(troubles(state, fighter)),
        counted(said.attack_count, weapon.name) if weapon and not fighter.character.animal else "",
        tr("and {count} more", count=later) if later > 0 else "",
        target not in foes,
        (
            (short.action_of(fighter), short.action_options(fighter)),
            (target, foes),
            (short.defence_of(fighter), short.defence_options(fighter)),
            (short.manoeuvre_of(fighter), short.manoeuvre_options(fighter)),
        ),
    )


def _choice(
    at: int, name: str, edit: Edit, width: int, detail: Callable[[_Row], str] | None = None
) -> Field[_Row]:
    return Field(
        name,
        lambda row: row.chosen[at][0],
        lambda _, key: (at, edit, key or ""),
        Choice(),
        width=width,
        detail=detail,
        choices=lambda row: row.chosen[at][1],
        applies=lambda row: row.can_fight,
        tone=lambda row: "bad" if at == 1 and row.is_target_gone else "text",
    )


class DeclarationsTable(Table):
    """A choice made in a selected row is made for all those selected who have that option."""

    def __init__(self, declare: Callable[[Sequence[Declare]], object]) -> None:
        columns: list[Field[_Row]] = [
            Field(
                tr("Fighters"),
                lambda row: row.label,
                bold=True,
                detail=lambda row: row.troubles,
                tone=lambda row: "text" if row.can_fight else "muted",
                side=lambda row: row.side,
            ),
            Field(
                tr("Life"),
                lambda row: with_minus("{} / {}".format(*row.life)),
                width=62,
                detail=lambda row: f"{tr('Arm.')}\u00a0{row.armour}",
                centred=True,
                meter=lambda row: row.life[0] / max(1, row.life[1]),
            ),
            _choice(0, tr("Action"), short.with_action, 126, lambda row: row.weapon),
            _choice(
                1,
                tr("Target"),
                lambda _, each, foe: short.with_target(each, foe),
                128,
                lambda row: row.later_targets,
            ),
            _choice(2, tr("Defence"), lambda _, each, key: short.with_defence(each, key), 78),
            _choice(3, tr("Manoeuvre"), short.with_manoeuvre, 118),
        ]
        rows = RowsModel(None, columns, self._commit, identity=lambda row: row.label)
        super().__init__(
            rows, tr("Fighters"), tr("Nobody yet. Add the party, then their foes."), several=True
        )
        self._declare = declare
        self.aimed_by_hand: set[str] = set()
        self._state: State | None = None
        self._known: dict[str, tuple[object, _Row]] = {}

    @property
    def labels(self) -> list[str]:
        return [row.label for row in self.selection.values]

    def show_state(self, state: State) -> None:
        self._state, known = state, {}
        by_side = {each.entry.side: each.label for each in state.fighters.values()}
        foes = {side: {foe: foe for foe in state.foes_of(label)} for side, label in by_side.items()}
        for label, each in state.fighters.items():
            key = (
                each,
                foes[each.entry.side],
                list(foes),
                state.now if each.shaken_until else state.round,
            )
            old = self._known.get(label)
            known[label] = old if old and old[0] == key else (key, _row(state, each, key[1]))
        self._known = known
        self.rows.set_rows([row for _, row in known.values()])

    def selectionCommand(
        self, index: Index, /, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """A click on a choice keeps the selection that it is for."""
        is_plain_click = (
            isinstance(event, QMouseEvent) and event.modifiers() == Qt.KeyboardModifier.NoModifier
        )
        if (
            is_plain_click
            and index.column() >= _FIRST_CHOICE
            and self.selectionModel().isSelected(index)
        ):
            return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)

    def _commit(self, place: Place, choice: tuple[int, Edit, str], _: str) -> None:
        (at, edit, key), state = choice, self._state
        assert state is not None
        rows = self.selection.values if place in self.selection.places else [self.rows.value(place)]
        able = [row.label for row in rows if row.can_fight and key in row.chosen[at][1]]
        self.aimed_by_hand.update(able if at == 1 else ())
        self._declare([Declare(label, edit(state, state[label], key)) for label in able])
