"""The limits on a whole army, and where a list stands against each."""

from collections import defaultdict
from dataclasses import dataclass

from escarmouche.alterrag.lists.allies import most_allies_cost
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


@dataclass(frozen=True, slots=True)
class TypeCount:
    """The units of one troop type. Units without troops are `staff`, and are counted apart."""

    name: str
    cavalry: bool
    staff: bool
    units: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Standing:
    points: Limit
    units: Limit
    core: Limit
    independents: Limit
    shock_and_support: Limit
    infantry_type: Limit
    cavalry_type: Limit
    types: tuple[TypeCount, ...]
    # Only where a share is set.
    allies: Limit | None = None

    @property
    def limits(self) -> tuple[Limit, ...]:
        return (
            self.points,
            self.units,
            self.core,
            self.independents,
            self.shock_and_support,
            self.infantry_type,
            self.cavalry_type,
            *([self.allies] if self.allies else []),
        )


def type_counts(army: Army, units: tuple[MusteredUnit, ...]) -> tuple[TypeCount, ...]:
    names: dict[str, str] = {}
    counted: dict[tuple[str, bool, bool], set[int]] = defaultdict(set)
    for unit in units:
        for key, name, cavalry in unit.types:
            if unit.unit.role != "core" or (cavalry and army.rulings.cavalry_limit == "all-roles"):
                names.setdefault(key, name)
                counted[key, cavalry, not unit.troops].add(unit.index)
    return tuple(
        TypeCount(names[key], cavalry, staff, tuple(sorted(indexes)))
        for (key, cavalry, staff), indexes in counted.items()
    )


def _type_limit(budget: int, types: tuple[TypeCount, ...], *, cavalry: bool) -> Limit:
    fullest = max((count.units for count in types if count.cavalry == cavalry), key=len, default=())
    if cavalry:
        label = Message("Same cavalry")
        rule = Message("One unit of a type of cavalry or creature per started 1000 AP.")
    else:
        label = Message("Same infantry")
        rule = Message("One shock or support unit of a type of infantry per started 500 AP.")
    most = most_of_one_type(budget, cavalry=cavalry)
    return Limit(label, rule, len(fullest), most=most, units=fullest)


def _allies_limit(budget: int, share: int, units: tuple[MusteredUnit, ...]) -> Limit:
    return Limit(
        Message("Allies"),
        Message("Other factions may cost at most {share} % of the budget.", share=share),
        sum(unit.allies_cost for unit in units),
        most=most_allies_cost(budget, share),
        units=tuple(unit.index for unit in units if unit.allies_cost),
    )


def standing(army: Army, units: tuple[MusteredUnit, ...]) -> Standing:
    total = sum(unit.cost for unit in units)
    base = army.budget if army.rulings.percent_base == "budget" else total
    core = [unit for unit in units if unit.unit.role == "core"]
    others = tuple(unit.index for unit in units if unit.unit.role != "core")
    types = type_counts(army, units)
    return Standing(
        points=Limit(
            Message("Points"),
            Message("The total must stay within the budget."),
            total,
            most=army.budget,
        ),
        units=Limit(
            Message("Units"),
            Message(
                "At most 4 units per started 500 AP. "
                "At least 2, and 2 more per started 500 AP above 1000."
            ),
            len(units),
            least=fewest_units(army.budget),
            most=most_units(army.budget),
        ),
        core=Limit(
            Message("Core"),
            Message("Core units must cost at least 15 % of {base} AP.", base=base),
            sum(unit.cost for unit in core),
            least=least_core_cost(base),
            units=tuple(unit.index for unit in core),
        ),
        independents=Limit(
            Message("Independents"),
            Message("Independents and leaders may cost at most 30 % of {base} AP.", base=base),
            sum(unit.independent_cost for unit in units),
            most=most_independents_cost(base),
            units=tuple(unit.index for unit in units if unit.independents),
        ),
        shock_and_support=Limit(
            Message("Shock + support"),
            Message("Shock and support units together may not outnumber core units."),
            len(others),
            most=len(core),
            units=others,
        ),
        infantry_type=_type_limit(army.budget, types, cavalry=False),
        cavalry_type=_type_limit(army.budget, types, cavalry=True),
        types=types,
        allies=None if army.allies is None else _allies_limit(army.budget, army.allies, units),
    )
