"""A list against the models that the player owns. A shortage is only ever a warning."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from escarmouche.alterrag.catalogue.profiles import Stock
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.language import Message


def shortages(units: Sequence[MusteredUnit], shelf: Mapping[str, Stock]) -> Iterator[Finding]:
    fielded: Counter[str] = Counter()
    names: dict[str, str] = {}
    users: dict[str, dict[int, None]] = {}
    for unit in units:
        for line in (line for line in unit.figures if line.profile.id in shelf):
            key = line.profile.id
            fielded[key] += line.count
            names[key] = line.profile.name
            users.setdefault(key, {})[unit.index] = None
    for key, count in fielded.items():
        stock, involved = shelf[key], tuple(users[key])
        if stock.owned is not None and count > stock.owned:
            message = Message(
                "{name}: {count} fielded, {owned} owned.",
                name=names[key],
                count=count,
                owned=stock.owned,
            )
            yield Finding("shelf-short", message, involved=involved)
        elif stock.painted is not None and count > stock.painted:
            message = Message(
                "{name}: {count} fielded, {painted} painted.",
                name=names[key],
                count=count,
                painted=stock.painted,
            )
            yield Finding("shelf-unpainted", message, involved=involved)
