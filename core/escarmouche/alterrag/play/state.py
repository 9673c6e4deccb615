"""A battle at one moment, and how each event changes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import msgspec

from escarmouche.alterrag.catalogue.abilities import ability_value
from escarmouche.alterrag.lists.army import Army, Formation
from escarmouche.alterrag.lists.figures import Figure, wound_levels
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.rules import held_formation, melee_might
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import replaced

# A line of up to this many independents is tracked figure by figure.
_MOST_TRACKED_APART = 8
# The sentences of the log which show that a unit has acted.
_PHASE_TOLD: dict[str, ev.Phase] = {
    "tactics": "tactics",
    "forming": "moves",
    "trying": "moves",
    "shooting": "shots",
    "attack-dice": "melees",
}


def _counted(figure: Figure, count: int) -> Figure:
    return replace(figure, member=msgspec.structs.replace(figure.member, count=count))


@dataclass(frozen=True, slots=True)
class Rank:
    """A line of identical figures. Wounds go to one of them until he falls.

    `gems` is None until some are spent or counted.
    """

    figure: Figure
    levels_lost: int = 0
    lingering: int = 0
    defence_malus: int = 0
    has_struck: bool = False
    gems: int | None = None

    @property
    def levels(self) -> int:
        return wound_levels(self.figure).value

    @property
    def fallen(self) -> int:
        return self.levels_lost // self.levels

    @property
    def standing(self) -> int:
        return self.figure.count - self.fallen

    def has(self, ability: str) -> bool:
        return ability_value(self.figure.card, ability) is not None

    @property
    def may_strike(self) -> int:
        """A slain possessed fighter has one exchange in all."""
        return self.standing + (0 if self.has_struck else self.lingering)

    @property
    def wounds(self) -> int:
        return self.levels_lost % self.levels

    @property
    def levels_left(self) -> int:
        return self.figure.count * self.levels - self.levels_lost


@dataclass(frozen=True, slots=True)
class Force:
    """A unit on the table."""

    side: int
    listed: MusteredUnit
    ranks: tuple[Rank, ...]
    formation: Formation
    flags: frozenset[ev.Flag] = frozenset()
    holds: tuple[tuple[ev.Hold, int], ...] = ()
    acted: frozenset[ev.Phase] = frozenset()
    is_charging: bool = False

    @property
    def label(self) -> str:
        return f"{'AB'[self.side]}{self.listed.index + 1}. {self.listed.name}"

    @property
    def might(self) -> int:
        """The possessed count until morale has been rolled."""
        return sum((each.standing + each.lingering) * each.figure.might for each in self.ranks)

    @property
    def melee_might(self) -> int:
        return melee_might(self.might, self.formation, charge="charge" in self.flags)

    @property
    def is_present(self) -> bool:
        return any(each.standing or each.lingering for each in self.ranks)

    @property
    def points_lost(self) -> int:
        return sum(each.fallen * each.figure.cost for each in self.ranks)

    def survivors(self, formation: Formation | None = None) -> MusteredUnit:
        unit = msgspec.structs.replace(self.listed.unit, formation=formation or self.formation)
        figures = tuple(
            _counted(each.figure, each.standing) for each in self.ranks if each.standing
        )
        return MusteredUnit(self.listed.index, unit, figures)

    def rank(self, line: int) -> Rank:
        if line >= len(self.ranks):
            raise InputError(Message("This unit has no such figure."), self.label)
        return self.ranks[line]


@dataclass(frozen=True, slots=True)
class Melee:
    """It goes on from turn to turn. `outcome` is each side's Might, once settled in this turn."""

    number: int
    units: tuple[int, ...]
    outcome: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class State:
    armies: Sequence[Army]
    forces: tuple[Force, ...]
    turn: int = 1
    phase: ev.Phase = "tactics"
    melees: tuple[Melee, ...] = ()

    def __getitem__(self, unit: int) -> Force:
        if unit >= len(self.forces):
            raise InputError(Message("Select a unit."))
        return self.forces[unit]

    def melee_of(self, unit: int) -> Melee | None:
        return next((each for each in self.melees if unit in each.units), None)

    def mights(self, units: Iterable[int]) -> tuple[int, int]:
        """Of each side among these units, as the outcome of a melee counts it."""
        forces = [self[at] for at in units]
        one, other = (
            sum(each.melee_might for each in forces if each.side == side) for side in (0, 1)
        )
        return one, other

    def destroyed_by(self, side: int) -> int:
        return sum(each.points_lost for each in self.forces if each.side != side)


def opening_state(armies: Sequence[Army]) -> State:
    def ranks(figure: Figure) -> list[Rank]:
        if figure.is_independent and figure.count <= _MOST_TRACKED_APART:
            return [Rank(_counted(figure, 1))] * figure.count
        return [Rank(figure)]

    forces = (
        Force(
            side,
            unit,
            tuple(rank for figure in unit.figures for rank in ranks(figure)),
            held_formation(unit.unit.formation, unit.might),
        )
        for side, army in enumerate(armies)
        for unit in muster(army, as_stored=True)
    )
    return State(armies, tuple(forces))


def _out_of_melee(force: Force) -> Force:
    ranks = tuple(
        replace(each, lingering=0, defence_malus=0, has_struck=False) for each in force.ranks
    )
    return replace(
        force, ranks=ranks, flags=force.flags - {"charge", "implacable"}, is_charging=False
    )


def _with_rank(force: Force, line: int, **changes: Any) -> Force:
    return replace(force, ranks=replaced(force.ranks, line, replace(force.rank(line), **changes)))


def _melees_after(
    state: State, event: ev.Engaged | ev.LeftMelee | ev.MeleeSettled
) -> tuple[Melee, ...]:
    """One that is left with a single side is over."""
    units = {event.unit, event.target} if isinstance(event, ev.Engaged) else {event.unit}
    touched = [each for each in state.melees if not units.isdisjoint(each.units)]
    others = [each for each in state.melees if each not in touched]
    free = next(number for number in count(1) if all(each.number != number for each in others))
    melee = touched[0] if touched else Melee(free, ())
    if isinstance(event, ev.Engaged):
        melee = replace(melee, units=tuple(sorted(units.union(*(each.units for each in touched)))))
    elif isinstance(event, ev.LeftMelee):
        melee = replace(melee, units=tuple(each for each in melee.units if each != event.unit))
    else:
        melee = replace(melee, outcome=event.mights)
    if len({state[at].side for at in melee.units}) == 2:
        others.append(melee)
    return tuple(sorted(others, key=lambda each: each.number))


def apply(state: State, event: ev.Event) -> State:
    if isinstance(event, ev.TurnBegan):
        forces = (
            replace(_out_of_melee(each), flags=each.flags & {"routed"}, holds=(), acted=frozenset())
            for each in state.forces
        )
        melees = tuple(replace(each, outcome=None) for each in state.melees)
        return replace(
            state, forces=tuple(forces), turn=state.turn + 1, phase="tactics", melees=melees
        )
    if isinstance(event, ev.PhaseBegan):
        return replace(state, phase=event.phase)
    if isinstance(event, ev.Engaged | ev.LeftMelee | ev.MeleeSettled):
        state = replace(state, melees=_melees_after(state, event))
    if isinstance(event, ev.MeleeEnded):
        ended = (
            replace(_out_of_melee(each), acted=each.acted | {"morale"})
            if at in event.units
            else each
            for at, each in enumerate(state.forces)
        )
        return replace(state, forces=tuple(ended))
    force = state[event.unit]
    match event:
        case ev.Marked():
            flags = force.flags | {event.flag} if event.present else force.flags - {event.flag}
            force = replace(force, flags=flags)
        case ev.Harmed():
            force = _with_rank(
                force, event.line, levels_lost=event.levels, lingering=event.lingering
            )
            if force.rank(event.line).levels_left < 0:
                raise InputError(Message("This unit has no such figure."), force.label)
        case ev.Answered():
            force = _with_rank(force, event.line, defence_malus=event.malus)
        case ev.Struck():
            force = _with_rank(force, event.line, has_struck=True)
        case ev.GemsSet():
            force = _with_rank(force, event.line, gems=event.gems)
        case ev.Acted():
            acted = force.acted | {event.phase} if event.present else force.acted - {event.phase}
            force = replace(force, acted=acted)
        case ev.Told() if event.sentence in _PHASE_TOLD:
            force = replace(force, acted=force.acted | {_PHASE_TOLD[event.sentence]})
        case ev.Engaged(charge=True):
            charged = replace(state[event.target], flags=state[event.target].flags | {"charge"})
            state = replace(state, forces=replaced(state.forces, event.target, charged))
            force = replace(force, is_charging=True, flags=force.flags | {"charge"})
        case ev.Formed():
            force = replace(force, formation=event.formation)
        case ev.Held():
            holds = dict(force.holds)
            holds[event.hold] = holds.get(event.hold, 0) + event.points
            force = replace(force, holds=tuple(holds.items()))
    return replace(state, forces=replaced(state.forces, event.unit, force))
