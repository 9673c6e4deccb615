"""Legal ways to spend the points that a list has left."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from escarmouche.alterrag.catalogue.profiles import Profile, Role
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.formations import might_bounds
from escarmouche.alterrag.repairs import changes
from escarmouche.alterrag.repairs.changes import Change
from escarmouche.alterrag.repairs.search import Repair, Workbench

_MOST_PROFILES = 40
_MOST_HOSTS = 3
_MOST_STEPS = 8
_MOST_OFFERED = 20


def _reinforcements(repair: Repair) -> Iterator[Change]:
    army = repair.army
    left = army.budget - repair.total
    for unit in repair.units:
        room = (might_bounds(army.army_type, unit) or (0, 0))[1] - unit.might
        for line, figure in enumerate(unit.figures):
            if figure.cost and not figure.is_independent:
                count = min(left // figure.cost, room // max(1, figure.might))
                yield from changes.recount(army, unit, line, max(0, count))
        yield from changes.promotions(army, unit)


def _newcomers(repair: Repair, profiles: Iterable[Profile]) -> Iterator[Change]:
    army = repair.army
    affordable = (card for card in profiles if 0 < card.cost <= army.budget - repair.total)
    for card in sorted(affordable, key=lambda card: -card.cost)[:_MOST_PROFILES]:
        yield from changes.new_units(army, card, get_args(Role))
        if card.status != "troop":
            hosts = (
                unit for unit in repair.units if unit.troops and not (card.commander and unit.heads)
            )
            for unit in islice(hosts, _MOST_HOSTS):
                yield from changes.enlist(army, unit, card)


def spend_the_rest(army: Army, offered: Iterable[Profile] = ()) -> list[Repair]:
    """Each leaves a legal list that costs more. Those that leave the fewest points come first."""
    bench = Workbench(army, offered)

    def legal(repair: Repair, tried: Iterable[Change]) -> list[Repair]:
        left = army.budget - repair.total
        made = (bench.after(repair, change) for change in tried if 0 < change.points <= left)
        return sorted((each for each in made if not each.left), key=lambda each: -each.total)

    def topped_up(repair: Repair) -> Repair:
        while len(repair.steps) < _MOST_STEPS and (more := legal(repair, _reinforcements(repair))):
            repair = more[0]
        return repair

    start = bench.start
    more = legal(start, _reinforcements(start))
    new = legal(start, _newcomers(start, bench.profiles.values()))
    ways = [*more, *new, *map(topped_up, (*more[:2], *new[:2]))]
    return bench.finished(
        sorted(ways, key=lambda each: (-each.total, len(each.steps))), _MOST_OFFERED
    )
