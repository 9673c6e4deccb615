"""Repairs of a list, and legal ways to spend what it has left. Only its units change."""

import heapq
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from itertools import count

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.allies import home_faction
from escarmouche.alterrag.lists.army import Army, Unit
from escarmouche.alterrag.lists.army_wide import with_choices_lifted
from escarmouche.alterrag.lists.findings import Finding, Question
from escarmouche.alterrag.lists.legality import headline
from escarmouche.alterrag.lists.limits import IN_POINTS, Standing
from escarmouche.alterrag.lists.outfits import Appraisal, appraise
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster_unit
from escarmouche.alterrag.lists.weighing import Rule, unit_rule, weighed
from escarmouche.alterrag.repairs.changes import MOST_ON_A_LINE, Change, newcomers, reinforcements
from escarmouche.alterrag.repairs.remedies import Case, remedies
from escarmouche.common.language import Message, tr, tr_count

# Removing a unit is one change, but no small one: this many points weigh as one change more.
POINTS_PER_CHANGE = 100
_IN_PICKS = ("catalogue-limit", "option-limit")
# Lists judged times their units. Work is counted, not timed, so that a search repeats exactly.
# A search that finds nothing legal starts again from the nearest list that it reached.
_WORK = (28_000, 8_000, 8_000, 8_000, 8_000)
_LEAST_WORK_PER_LIST = 16
_RECRUITS_PER_ROLE = 3
_GREED = 3
# A repair that costs the list more than this share of its budget is filled up again.
_TOLERATED_LOSS = 0.05
_MOST_REFILLS = 24
_MOST_OFFERED = 6
_MOST_WAYS = 3
# A list is built around its characters, so they go last.
_CHANGES_PER_CHARACTER = 3
_MOST_PURCHASES = 8
_MOST_SPENDINGS = 20


@dataclass(frozen=True, slots=True)
class Repair:
    """Changes, the list that they lead to, and what that list still breaks."""

    steps: tuple[Message, ...]
    army: Army
    units: tuple[MusteredUnit, ...]
    left: tuple[Finding, ...]
    size: float = 0
    questions: tuple[Question, ...] = ()

    @property
    def total(self) -> int:
        return sum(unit.cost for unit in self.units)

    @property
    def is_legal(self) -> bool:
        return not (self.left or self.questions)

    @property
    def description(self) -> str:
        return ". ".join(map(str, self.steps)) + "."

    @property
    def outcome(self) -> str:
        points = tr("{total} / {budget} AP", total=self.total, budget=self.army.budget)
        verdict = tr_count("{count} problem left", "{count} problems left", len(self.left))
        return f"{verdict if self.left else headline(0, len(self.questions))} · {points}"

    @property
    def distance(self) -> float:
        """Estimate how many more changes the list needs to be legal."""
        return sum(
            1 + each.gap / POINTS_PER_CHANGE
            if each.code in IN_POINTS or each.code in _IN_PICKS
            else max(1, each.gap)
            for each in self.left
        )


def _fielded(army: Army) -> Counter[str]:
    counts = Counter[str]()
    for line in army.members:
        counts[line.profile] += line.count
    return counts


class Workbench:
    """Judges many variants of one list, each unit only once. `offered` are a faction's profiles.

    It never adds a figure that is free, that is not on offer, or that is more than `owned`. It
    leaves pinned units alone, and makes no change whose outcome depends on an open value.
    """

    def __init__(
        self, army: Army, offered: Iterable[Profile] = (), owned: Mapping[str, int] | None = None
    ) -> None:
        self._own = army.profiles
        self._stored = {card.id: card for card in (*offered, *army.profiles)}
        self.profiles = {key: examined(card) for key, card in self._stored.items()}
        self._judged: dict[object, tuple[MusteredUnit, Rule]] = {}
        army = with_choices_lifted(army)
        self._pinned = Counter(each for each in army.units if each.pinned)
        self.start = self._judge((), army, 0)
        self.effort = 2 if any(card.rules for card in army.profiles) else 1
        fielded, evaluation = _fielded(army), appraise(army).evaluation
        self._most: dict[str, int] = {}
        if owned is not None:
            self._most = {key: max(fielded[key], owned.get(key, 0)) for key in self.profiles}
        for key, card in self.profiles.items():
            if (
                not card.cost
                or (card.assumed and not fielded[key])
                or (card.rules and evaluation.is_barred(Pick(option_list(card).root, None)))
            ):
                self._most[key] = fielded[key]
        self.available = [
            card for key, card in self.profiles.items() if self._most.get(key, 1) and card.cost
        ]
        self.recruits = self._shortlist()
        self._doubted = self._doubted_units(self.start)

    def _shortlist(self) -> list[Profile]:
        """For each role, the troops in use and then the cheapest."""
        used = _fielded(self.start.army)
        groups: dict[object, list[Profile]] = {}
        for card in sorted(self.available, key=lambda card: (card.id not in used, card.cost)):
            if self._most.get(card.id) != used[card.id]:
                kind = card.status == "troop", card.role, card.cavalry or card.is_creature
                groups.setdefault(kind, []).append(card)
        return [card for group in groups.values() for card in group[:_RECRUITS_PER_ROLE]]

    def _judge(self, steps: tuple[Message, ...], army: Army, size: float) -> Repair:
        appraisal = Appraisal(army.units, self.profiles, army.budget, army.choices)
        home = home_faction(army.faction, army.units, self.profiles)
        units, rules = [], []
        for at, each in enumerate(army.units):
            outfits = (appraisal.outfit((at, line)) for line in range(len(each.members)))
            key = at, each, home, *outfits
            if (known := self._judged.get(key)) is None:
                unit = muster_unit(at, each, self.profiles, army.rulings, appraisal, home)
                known = self._judged[key] = unit, unit_rule(army, unit)
            units.append(known[0])
            rules.append(known[1])
        mustered = tuple(units)
        found = weighed(army, mustered, appraisal, Standing(army, mustered), rules)
        return Repair(steps, army, mustered, tuple(found.violations), size, found.questions)

    def _characters_in(self, army: Army) -> int:
        return sum(self.profiles[line.profile].status == "character" for line in army.members)

    def size_after(self, repair: Repair, change: Change) -> float:
        lost = max(0, self._characters_in(repair.army) - self._characters_in(change.army))
        return repair.size + 1 + change.points / POINTS_PER_CHANGE + lost * _CHANGES_PER_CHARACTER

    @staticmethod
    def _doubted_units(repair: Repair) -> set[Unit]:
        """Those whose own legality depends on an open value."""
        asked = {at for each in repair.questions for at in each.involved}
        units = (repair.units[at] for at in asked)
        return {each.unit for each in units if unit_rule(repair.army, each).deciding}

    def is_sound(self, repair: Repair) -> bool:
        """A question may stay as it stood, but none may come from a change."""
        asked = {(each.profile.id, each.topic) for each in self.start.questions}
        is_known = all((each.profile.id, each.topic) in asked for each in repair.questions)
        return is_known and self._doubted_units(repair) <= self._doubted

    def _allows(self, change: Change) -> bool:
        if self._pinned and self._pinned != Counter(
            each for each in change.army.units if each.pinned
        ):
            return False
        fielded = _fielded(change.army).items() if self._most else ()
        return all(count <= self._most.get(key, count) for key, count in fielded)

    def after(self, repair: Repair, change: Change) -> Repair:
        steps = (*repair.steps, change.description)
        return self._judge(steps, change.army, self.size_after(repair, change))

    def against(self, repair: Repair, finding: Finding) -> Iterator[Change]:
        return filter(
            self._allows, remedies(Case(repair.army, repair.units, finding, self.recruits))
        )

    def _bought(self, repair: Repair, target: int, tried: Iterable[Change]) -> list[Repair]:
        """The legal lists that these lead to, the dearest first."""
        fitting = (each for each in tried if 0 < each.points <= target - repair.total)
        made = (self.after(repair, each) for each in fitting if self._allows(each))
        legal = (
            each
            for each in made
            if not each.left and each.total > repair.total and self.is_sound(each)
        )
        return sorted(legal, key=lambda each: -each.total)

    def reinforced(self, repair: Repair, target: int) -> list[Repair]:
        fielded = _fielded(repair.army)

        def spare(key: str) -> int:
            return self._most[key] - fielded[key] if key in self._most else MOST_ON_A_LINE

        tried = reinforcements(repair.army, repair.units, target - repair.total, spare)
        return self._bought(repair, target, tried)

    def enlarged(self, repair: Repair, target: int, profiles: Iterable[Profile]) -> list[Repair]:
        tried = newcomers(repair.army, repair.units, target - repair.total, profiles)
        return self._bought(repair, target, tried)

    def finished(self, repairs: Iterable[Repair], most: int = _MOST_OFFERED) -> list[Repair]:
        """The first few that differ, each holding a copy of any profile that it brought in."""
        distinct: dict[tuple[int, ...], Repair] = {}
        for repair in repairs:
            if len(distinct) < most:
                distinct.setdefault(tuple(sorted(map(hash, repair.army.units))), repair)
        return [replace_fields(each, army=self._holding(each.army)) for each in distinct.values()]

    def _holding(self, army: Army) -> Army:
        held = {card.id for card in self._own}
        used = dict.fromkeys(line.profile for line in army.members)
        return replace(
            army, profiles=(*self._own, *(self._stored[key] for key in used if key not in held))
        )


def repairs_for(
    army: Army,
    finding: Finding,
    offered: Iterable[Profile] = (),
    owned: Mapping[str, int] | None = None,
) -> list[Repair]:
    """Single changes that end this problem, or failing that lessen it. The best comes first."""
    bench = Workbench(army, offered, owned)
    start = bench.start

    def extent(repair: Repair) -> tuple[int, int]:
        same = [each for each in repair.left if each.code == finding.code]
        return len(same), sum(each.gap for each in same)

    made = (bench.after(start, change) for change in bench.against(start, finding))
    tried = list(filter(bench.is_sound, made))
    cures = [each for each in tried if extent(each)[0] < extent(start)[0]]
    helpful = cures or [each for each in tried if extent(each) < extent(start)]
    return bench.finished(
        sorted(helpful, key=lambda each: (bool(each.left), each.size + each.distance))
    )


def make_legal(
    army: Army, offered: Iterable[Profile] = (), owned: Mapping[str, int] | None = None
) -> list[Repair]:
    """The smallest legal repairs found, best first. Failing any, the one that comes nearest."""
    bench = Workbench(army, offered, owned)
    nearest = bench.start
    for allowance in _WORK if nearest.left else ():
        legal, reached = _search(bench, nearest, allowance)
        if legal:
            return bench.finished(_refilled(bench, each) for each in _unlike(bench, legal))
        if reached is nearest:
            break
        nearest = reached
    return bench.finished([nearest] if nearest.steps else [])


def _touched(start: Repair, repair: Repair) -> set[Unit]:
    """The units of the list that it changes or removes."""
    return set(Counter(start.army.units) - Counter(repair.army.units))


def _kinds_of_step(repair: Repair) -> frozenset[str]:
    return frozenset(re.sub("[0-9]+", "", str(each)) for each in repair.steps)


def _unlike(bench: Workbench, legal: list[Repair]) -> list[Repair]:
    """The smallest repair, then others that spare the dearest unit that each one before changes."""
    start, offers = bench.start, [min(legal, key=lambda each: each.size)]
    weights = {each.unit: (each.cost, each.index) for each in start.units}
    spared: set[Unit] = set()
    while len(offers) < _MOST_WAYS and (hit := _touched(start, offers[-1]) - spared):
        spared.add(max(hit, key=weights.__getitem__))
        others = [each for each in legal if not spared & _touched(start, each)]
        others = others or _search(bench, start, _WORK[1], spared)[0]
        if not others:
            break
        offers.append(min(others, key=lambda each: each.size))
    # A unit that is at fault cannot be spared, but a step or two may mend it in several ways.
    kinds = set(map(_kinds_of_step, offers))
    for each in sorted(legal, key=lambda each: each.size):
        if len(offers) < _MOST_WAYS and len(each.steps) <= 2 and _kinds_of_step(each) not in kinds:
            kinds.add(_kinds_of_step(each))
            offers.append(each)
    return sorted(offers, key=lambda each: each.size)


def _refilled(bench: Workbench, repair: Repair) -> Repair:
    """Back near what the list cost, within its budget: with its own troops first."""
    budget = repair.army.budget
    target = min(budget, bench.start.total)
    used = {line.profile for line in bench.start.army.members}
    own = [card for card in bench.available if card.id in used]
    is_short = target - repair.total > _TOLERATED_LOSS * budget
    for _ in range(_MOST_REFILLS if is_short else 0):
        ways = bench.reinforced(repair, target)
        if target - (ways[0] if ways else repair).total > _TOLERATED_LOSS * budget:
            ways += bench.enlarged(repair, target, own)
            ways = ways or bench.enlarged(repair, target, bench.recruits)
        if not ways:
            break
        repair = max(ways, key=lambda each: each.total)
        if target - repair.total <= _TOLERATED_LOSS * budget / 5:
            break
    return repair


def _search(
    bench: Workbench, nearest: Repair, allowance: int, spared: Collection[Unit] = ()
) -> tuple[list[Repair], Repair]:
    """Best first, one violation at a time: the legal lists met, and the nearest of the others."""
    order, work, bound = count(), 0, float("inf")
    legal: list[Repair] = []
    sizes = {nearest.army.units: nearest.size}
    frontier = [(0.0, next(order), nearest)]
    while frontier and work < allowance:
        repair = heapq.heappop(frontier)[-1]
        if repair.size + 1 > bound:
            continue
        # A fault of a unit may also be cured by way of another, so a second one is tried too.
        for finding in repair.left[: 2 if len(repair.left) < 4 else 1]:
            for change in bench.against(repair, finding):
                if any(
                    change.army.units.count(each) < nearest.army.units.count(each)
                    for each in spared
                ):
                    continue
                size = bench.size_after(repair, change)
                if size > bound or size >= sizes.get(change.army.units, float("inf")):
                    continue
                sizes[change.army.units] = size
                work += bench.effort * max(_LEAST_WORK_PER_LIST, len(change.army.units))
                tried = bench.after(repair, change)
                if not bench.is_sound(tried):
                    continue
                if tried.left:
                    heapq.heappush(frontier, (size + _GREED * tried.distance, next(order), tried))
                    nearest = min(nearest, tried, key=lambda each: (each.distance, each.size))
                else:
                    legal.append(tried)
                    bound = min(bound, size + 1)  # near misses are kept as alternatives
    return legal, nearest


def spend_the_rest(
    army: Army, offered: Iterable[Profile] = (), owned: Mapping[str, int] | None = None
) -> list[Repair]:
    """Each leaves a legal list that costs more. Those that leave the fewest points come first."""
    bench = Workbench(army, offered, owned)

    def topped_up(repair: Repair) -> Repair:
        while len(repair.steps) < _MOST_PURCHASES and (
            more := bench.reinforced(repair, army.budget)
        ):
            repair = more[0]
        return repair

    more = bench.reinforced(bench.start, army.budget)
    new = bench.enlarged(bench.start, army.budget, bench.available)
    ways = [*more, *new, *map(topped_up, (*more[:2], *new[:2]))]
    return bench.finished(
        sorted(ways, key=lambda each: (-each.total, len(each.steps))), _MOST_SPENDINGS
    )
