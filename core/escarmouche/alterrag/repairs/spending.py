"""Legal ways to spend the points that a list has left."""

from collections.abc import Iterable, Mapping

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.repairs.search import Repair, Workbench

_MOST_STEPS = 8
_MOST_OFFERED = 20


def spend_the_rest(
    army: Army, offered: Iterable[Profile] = (), owned: Mapping[str, int] | None = None
) -> list[Repair]:
    """Each leaves a legal list that costs more. Those that leave the fewest points come first."""
    bench = Workbench(army, offered, owned)

    def topped_up(repair: Repair) -> Repair:
        while len(repair.steps) < _MOST_STEPS and (more := bench.reinforced(repair, army.budget)):
            repair = more[0]
        return repair

    more = bench.reinforced(bench.start, army.budget)
    new = bench.enlarged(bench.start, army.budget, bench.available)
    ways = [*more, *new, *map(topped_up, (*more[:2], *new[:2]))]
    return bench.finished(
        sorted(ways, key=lambda each: (-each.total, len(each.steps))), _MOST_OFFERED
    )
