"""The limits on a whole army, and where a list stands against each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.language import Message

CORE_PERCENT = 15
INDEPENDENTS_PERCENT = 30


def started_slices(points: int, size: int) -> int:
    return max(0, -(-points // size))


def most_units(budget: int) -> int:
    return 4 * started_slices(budget, 500)


def fewest_units(budget: int) -> int:
    return 2 + 2 * started_slices(budget - 1000, 500)


def most_of_one_type(budget: int, *, cavalry: bool) -> int:
    return started_slices(budget, 1000 if cavalry else 500)


def least_core_cost(base: int) -> int:
    return -(-CORE_PERCENT * base // 100)


def most_independents_cost(base: int) -> int:
    return INDEPENDENTS_PERCENT * base // 100


@dataclass(frozen=True, slots=True)
class Limit:
    """A figure against its bounds, in points or units and never in rounded percentages."""

    label: Message
    rule: Message
    value: int
    least: int | None = None
    most: int | None = None
    units: tuple[int, ...] = ()
    # The breaches, where one figure sums up several, such as one for each type of troop.
    parts: tuple["Limit", ...] = ()

    @property
    def is_under(self) -> bool:
        return self.least is not None and self.value < self.least

    @property
    def is_over(self) -> bool:
        return self.most is not None and self.value > self.most

    @property
    def is_met(self) -> bool:
        return not (self.is_under or self.is_over)

    @property
    def gap(self) -> int:
        """How far the value is outside its bounds."""
        under = 0 if self.least is None else self.least - self.value
        return max(0, under, 0 if self.most is None else self.value - self.most)

    @property
    def bounds(self) -> Message:
        if self.least is None:
            return Message("max. {most}", most=self.most)
        if self.most is None:
            return Message("min. {least}", least=self.least)
        return Message("{least} to {most}", least=self.least, most=self.most)


_Units = tuple[MusteredUnit, ...]
# The changes that `repairs/remedies.py` knows how to try.
Remedy = Literal[
    "trim", "trim-allies", "drop-options", "demote", "thin-independents", "disband", "merge",
    "split", "split-core", "regroup", "make-core", "swell-core", "recruit", "recruit-core",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class ArmyLimit:
    """`measure` gives None where it does not apply. The remedies are tried in their order."""

    code: str
    measure: Callable[[Army, _Units], Limit | None]
    remedies: tuple[Remedy, ...]
    broken_when: Literal["over", "under"] = "over"
    counts: Literal["points", "units"] = "units"
    # Whether the answer to an open value can end a breach, as a size or a status may.
    an_answer_may_mend: bool = True


def _base(army: Army, units: _Units) -> int:
    """What the shares are a percentage of."""
    is_of_budget = army.rulings.percent_base == "budget"
    return army.budget if is_of_budget else sum(unit.cost for unit in units)


def _points(army: Army, units: _Units) -> Limit:
    rule = Message("The total must stay within the budget.")
    return Limit(Message("Points"), rule, sum(unit.cost for unit in units), most=army.budget)


def _units(army: Army, units: _Units) -> Limit:
    rule = Message(
        "At most 4 units per started 500 AP. At least 2, and 2 more per started 500 AP above 1000."
    )
    return Limit(
        Message("Units"), rule, len(units), fewest_units(army.budget), most_units(army.budget)
    )


def _core(army: Army, units: _Units) -> Limit:
    base, core = _base(army, units), [unit for unit in units if unit.unit.role == "core"]
    return Limit(
        Message("Core"),
        Message("Core units must cost at least 15 % of {base} AP.", base=base),
        sum(unit.cost for unit in core),
        least=least_core_cost(base),
        units=tuple(unit.index for unit in core),
    )


def _independents(army: Army, units: _Units) -> Limit:
    base = _base(army, units)
    return Limit(
        Message("Independents"),
        Message("Independents and leaders may cost at most 30 % of {base} AP.", base=base),
        sum(unit.independent_cost for unit in units),
        most=most_independents_cost(base),
        units=tuple(unit.index for unit in units if unit.independents),
    )


def _shock_and_support(_: Army, units: _Units) -> Limit:
    others = tuple(unit.index for unit in units if unit.unit.role != "core")
    rule = Message("Shock and support units together may not outnumber core units.")
    most = len(units) - len(others)
    return Limit(Message("Shock + support"), rule, len(others), most=most, units=others)


def _same_type(army: Army, units: _Units, *, cavalry: bool) -> Limit:
    """It stands at the commonest type. Units without troops are counted apart from the others."""
    if cavalry:
        label = Message("Same cavalry")
        rule = Message("One unit of a type of cavalry or creature per started 1000 AP.")
    else:
        label = Message("Same infantry")
        rule = Message("One shock or support unit of a type of infantry per started 500 AP.")
    counts_core = cavalry and army.rulings.cavalry_limit == "all-roles"
    names: dict[str, str] = {}
    places: dict[tuple[str, bool], dict[int, None]] = defaultdict(dict)
    for unit in units:
        for key, name, is_mounted in unit.types:
            if is_mounted == cavalry and (counts_core or unit.unit.role != "core"):
                names.setdefault(key, name)
                places[key, bool(unit.troops)][unit.index] = None
    most, parts = most_of_one_type(army.budget, cavalry=cavalry), []
    for (key, has_troops), held in places.items():
        if len(held) > most:
            title = (
                Message("Units of {type}", type=names[key])
                if has_troops
                else Message("Units without troops, led by {type}", type=names[key])
            )
            parts.append(Limit(title, rule, len(held), most=most, units=tuple(held)))
    fullest = max((tuple(each) for each in places.values()), key=len, default=())
    return Limit(label, rule, len(fullest), most=most, units=fullest, parts=tuple(parts))


def _allies(army: Army, units: _Units) -> Limit | None:
    if army.allies is None:
        return None
    return Limit(
        Message("Allies"),
        Message("Other factions may cost at most {share} % of the budget.", share=army.allies),
        sum(unit.allies_cost for unit in units),
        most=army.allies * army.budget // 100,
        units=tuple(unit.index for unit in units if unit.allies_cost),
    )


# In the order of the gauges. Each code has its name in `terms.toml`.
ARMY_LIMITS = (
    ArmyLimit(
        "over-budget",
        _points,
        ("trim", "drop-options", "demote", "disband"),
        counts="points",
        an_answer_may_mend=False,
    ),
    ArmyLimit("too-many-units", _units, ("merge", "disband"), an_answer_may_mend=False),
    ArmyLimit(
        "too-few-units", _units, ("split", "recruit"), broken_when="under", an_answer_may_mend=False
    ),
    ArmyLimit(
        "core-share",
        _core,
        ("swell-core", "make-core", "recruit-core"),
        broken_when="under",
        counts="points",
    ),
    ArmyLimit(
        "independents-share",
        _independents,
        ("demote", "drop-options", "thin-independents", "disband"),
        counts="points",
    ),
    ArmyLimit(
        "shock-support-outnumber-core",
        _shock_and_support,
        ("make-core", "split-core", "merge", "recruit-core", "disband"),
        an_answer_may_mend=False,
    ),
    ArmyLimit(
        "infantry-type-limit", partial(_same_type, cavalry=False), ("make-core", "merge", "disband")
    ),
    ArmyLimit(
        "cavalry-type-limit", partial(_same_type, cavalry=True), ("regroup", "merge", "disband")
    ),
    ArmyLimit(
        "allies-share",
        _allies,
        ("trim-allies", "drop-options", "disband"),
        counts="points",
        an_answer_may_mend=False,
    ),
)
IN_POINTS = frozenset(each.code for each in ARMY_LIMITS if each.counts == "points")


class Standing:
    """Where a list stands against each limit that applies to it, by code."""

    def __init__(self, army: Army, units: _Units) -> None:
        measures = dict.fromkeys(each.measure for each in ARMY_LIMITS)
        measured = {measure: measure(army, units) for measure in measures}
        # Each only once, although two codes may share it.
        self.limits = tuple(filter(None, measured.values()))
        self._by_code = {
            each.code: limit for each in ARMY_LIMITS if (limit := measured[each.measure])
        }

    def __getitem__(self, code: str) -> Limit:
        return self._by_code[code]

    @property
    def points(self) -> Limit:
        return self["over-budget"]

    @property
    def breaches(self) -> Iterator[tuple[str, Limit]]:
        for each in ARMY_LIMITS:
            limit = self._by_code.get(each.code)
            if limit and (limit.is_over if each.broken_when == "over" else limit.is_under):
                yield from ((each.code, part) for part in limit.parts or (limit,))
