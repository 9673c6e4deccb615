"""A battle at one moment."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec

from escarmouche.alterrag.catalogue.abilities import ability_value
from escarmouche.alterrag.lists.army import Army, Formation
from escarmouche.alterrag.lists.figures import Figure, wound_levels
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.rules import held_formation, melee_might
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

# A line of up to this many independents is tracked figure by figure.
_MOST_TRACKED_APART = 8


def _counted(figure: Figure, count: int) -> Figure:
    return replace(figure, member=msgspec.structs.replace(figure.member, count=count))


@dataclass(frozen=True)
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

    @cached_property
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
    """A unit on the table. Its ranks' cards already count its `modifiers`.

    In this turn, it has `left` these enemies, and has the initiative `over` those.
    """

    side: int
    listed: MusteredUnit
    ranks: tuple[Rank, ...]
    formation: Formation
    flags: frozenset[ev.Flag] = frozenset()
    holds: tuple[tuple[ev.Hold, int], ...] = ()
    acted: frozenset[ev.Phase] = frozenset()
    is_charging: bool = False
    modifiers: Mapping[ev.Modifiable, int] = field(default_factory=dict)
    keeps_modifiers: bool = False
    has_reformed: bool = False
    left: frozenset[int] = frozenset()
    over: frozenset[int] = frozenset()
    exchanges: tuple[ev.Fought, ...] = ()
    pushes: int = 0
    command: int = 0
    command_spent: int = 0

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

    def profits_by(self, hold: ev.Hold) -> bool:
        profiles = (each.figure.profile for each in self.ranks if each.standing)
        return any(each.construct if hold == "light" else each.undead for each in profiles)

    @property
    def command_left(self) -> int:
        """Its own points, and one for each point of a hold that its figures profit by."""
        held = sum(points for hold, points in self.holds if self.profits_by(hold))
        return max(0, self.command + held - self.command_spent)

    def taken_up(self, target: int) -> Counter[int]:
        """By line, the figures that fight other units in its next exchange with this one."""
        number = sum(each.target == target for each in self.exchanges)
        busy, seen = Counter[int](), Counter[int]()
        for each in self.exchanges:
            if each.target != target and seen[each.target] == number:
                busy.update(dict(each.figures))
            seen[each.target] += 1
        return busy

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
    # Each side's tactical roll in this turn.
    tactics: tuple[int | None, ...] = (None, None)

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

    def losers(self, units: Sequence[int]) -> list[int]:
        """Those of the side with less Might that have somebody left to test morale."""
        mights, forces = self.mights(units), {at: self[at] for at in units}
        weaker = (at for at, each in forces.items() if mights[each.side] < mights[1 - each.side])
        return [at for at in weaker if any(rank.standing for rank in forces[at].ranks)]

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
