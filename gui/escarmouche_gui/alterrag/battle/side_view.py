"""One side of a battle: its units, their figures, and what they have lost."""

from collections.abc import Callable
from dataclasses import dataclass

from escarmouche.alterrag.catalogue.cards import (
    card_values,
    figure_abilities,
    line_name,
    mystic_values,
    options_summary,
    weapon_text,
)
from escarmouche.alterrag.lists.figures import attack_dice
from escarmouche.alterrag.play.state import Force, Rank, State
from escarmouche.alterrag.terms import (
    ABILITIES,
    BATTLE_FLAGS,
    CARD_VALUES,
    FORMATION_RULES,
    FORMATIONS,
)
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH, signed
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Tree
from escarmouche_gui.widgets.theme import Tone


@dataclass(frozen=True, slots=True)
class ForceRow:
    unit: int
    force: Force
    in_melee: bool


def _condition(force: Force) -> str:
    if not force.is_present:
        return tr("destroyed")
    flags = (BATTLE_FLAGS[flag] for flag in BATTLE_FLAGS if flag in force.flags)
    holds = (f"{ABILITIES[f'{hold}-hold']} {points}" for hold, points in force.holds)
    return " · ".join((FORMATIONS[force.formation], *flags, *holds))


def _troubles(rank: Rank) -> str:
    words = (
        labelled(tr("Wound levels"), f"{rank.levels - rank.wounds} / {rank.levels}")
        * bool(rank.wounds),
        labelled(ABILITIES["possessed"], rank.lingering) * bool(rank.lingering),
        f"{CARD_VALUES['def']} {signed(rank.defence_malus)}" * bool(rank.defence_malus),
    )
    return " · ".join(filter(None, words))


def card_text(rank: Rank) -> str:
    figure = rank.figure
    values = [
        f"{CARD_VALUES[key]}\u00a0{value}"
        for key, value in card_values(figure.card).items()
        if value != DASH
    ]
    values += [
        f"{tr('Dice')}\u00a0{attack_dice(figure).value}",
        f"{tr('Wounds')}\u00a0{rank.levels}",
    ]
    equipment = (*map(weapon_text, figure.weapons), options_summary(figure))
    words = (*values, *mystic_values(figure.card), *equipment, *figure_abilities(figure))
    return "  ·  ".join(filter(None, words))


class SideView(Tree):
    """`engage` takes a unit, and whether it is now ticked as being in the melee."""

    def __init__(self, side: int, engage: Callable[[int, bool], object]) -> None:
        def tone(row: ForceRow) -> Tone:
            return (
                "faint"
                if not row.force.is_present
                else "bad"
                if "routed" in row.force.flags
                else "text"
            )

        def health(row: ForceRow) -> float:
            ranks = row.force.ranks
            return sum(each.levels_left for each in ranks) / max(
                1, sum(each.levels * each.figure.count for each in ranks)
            )

        units: list[Field[ForceRow]] = [
            Field(
                tr("Unit"),
                lambda row: row.force.label,
                bold=True,
                detail=lambda row: _condition(row.force),
                tone=tone,
                side=lambda _: side,
                tip=lambda row: FORMATION_RULES[row.force.formation],
            ),
            Field(
                tr("Might"),
                lambda row: (
                    f"{row.force.might}{' × 2' * (row.force.melee_might != row.force.might)}"
                ),
                width=72,
                centred=True,
                bold=True,
                tone=tone,
                meter=health,
            ),
            Field(
                tr("Melee"),
                lambda row: row.in_melee,
                lambda row, ticked: (row.unit, ticked),
                Flag(),
                width=48,
            ),
        ]
        ranks: list[Field[Rank]] = [
            Field(
                "",
                lambda rank: line_name(rank.figure),
                detail=_troubles,
                tone=lambda rank: "text" if rank.standing else "faint",
                tip=card_text,
            ),
            Field(
                "",
                lambda rank: f"{rank.standing} / {rank.figure.count}",
                centred=True,
                tone=lambda rank: "bad" if rank.levels_lost else "muted",
            ),
            Field("", lambda _: ""),
        ]
        rows = RowsModel(
            None,
            units,
            lambda _, ticked, __: engage(*ticked),
            child_columns=ranks,
            children=lambda row: row.force.ranks,
            identity=lambda row: row.unit if isinstance(row, ForceRow) else row.figure.member,
        )
        super().__init__(rows, f"{tr('Side')} {'AB'[side]}")
        self._side = side

    def show_state(self, state: State, melee: set[int]) -> None:
        self.rows.set_rows(
            [
                ForceRow(at, force, at in melee)
                for at, force in enumerate(state.forces)
                if force.side == self._side
            ]
        )
        self.doItemsLayout()
