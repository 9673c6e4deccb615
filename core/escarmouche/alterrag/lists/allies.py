"""Which of a list's profiles come from other factions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Unit


def home_faction(name: str, units: Sequence[Unit], profiles: Mapping[str, Profile]) -> str:
    """The one that the list names. If no profile says so, the one that it spends most on."""
    points = Counter[str]()
    for member in (member for unit in units for member in unit.members):
        profile = profiles[member.profile]
        points[profile.faction] += member.count * profile.cost
    if name in points or "" in points:
        return name
    return max(points, key=points.__getitem__, default=name)


def as_own(profiles: Iterable[Profile], faction: str) -> list[Profile]:
    """A faction may have been renamed since its import."""
    return [
        each if each.faction in ("", faction) else replace(each, faction=faction)
        for each in profiles
    ]


def as_allies(profiles: Iterable[Profile], faction: str, taken: Iterable[str]) -> list[Profile]:
    """Marked with their faction. One whose id is `taken` by the list's own gets another."""
    ids = set(taken)
    return [
        replace(
            each, faction=faction, id=f"{each.id}@{faction}"[:2_000] if each.id in ids else each.id
        )
        for each in profiles
    ]
