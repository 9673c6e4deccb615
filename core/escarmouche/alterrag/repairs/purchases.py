"""Changes that spend points: more figures, leaders, and newcomers. None is judged here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import get_args

from escarmouche.alterrag.catalogue.profiles import Profile, Role
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import comes_in_ranks
from escarmouche.alterrag.lists.formations import might_bounds
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.repairs import changes
from escarmouche.alterrag.repairs.changes import Change

_MOST_PROFILES = 40
_MOST_HOSTS = 3


def reinforcements(
    army: Army, units: Sequence[MusteredUnit], points: int, spare: Callable[[str], int]
) -> Iterator[Change]:
    """`spare` gives how many more figures of a profile may be fielded."""
    for unit in units:
        room = (might_bounds(army.army_type, unit) or (0, 0))[1] - unit.might
        for line, figure in enumerate(unit.figures):
            if figure.cost and not figure.is_independent and comes_in_ranks(figure.profile):
                most = min(room // max(1, figure.might), spare(figure.profile.id))
                yield from changes.recount(
                    army, unit, line, max(0, min(points // figure.cost, most))
                )
        yield from changes.promotions(army, unit)


def newcomers(
    army: Army, units: Sequence[MusteredUnit], points: int, profiles: Iterable[Profile]
) -> Iterator[Change]:
    affordable = (card for card in profiles if card.cost <= points)
    for card in sorted(affordable, key=lambda card: -card.cost)[:_MOST_PROFILES]:
        yield from changes.new_units(army, card, get_args(Role))
        if card.status != "troop":
            hosts = (unit for unit in units if unit.troops and not (card.commander and unit.heads))
            for unit in islice(hosts, _MOST_HOSTS):
                yield from changes.enlist(army, unit, card)
