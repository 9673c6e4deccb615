"""A list against the models that the player owns. A shortage is only ever a warning."""

from collections.abc import Iterator, Mapping, Sequence

from escarmouche.alterrag.catalogue.profiles import Stock
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.language import Message


def shortages(units: Sequence[MusteredUnit], shelf: Mapping[str, Stock]) -> Iterator[Finding]:
    fielded: dict[str, list[tuple[int, Figure]]] = {}
    for unit in units:
        for line in (line for line in unit.figures if line.profile.id in shelf):
            fielded.setdefault(line.profile.id, []).append((unit.index, line))
    for key, lines in fielded.items():
        stock, involved = shelf[key], tuple(dict.fromkeys(at for at, _ in lines))
        name, count = lines[-1][1].profile.name, sum(each.count for _, each in lines)
        if stock.owned is not None and count > stock.owned:
            message = Message(
                "{name}: {count} fielded, {owned} owned.", name=name, count=count, owned=stock.owned
            )
            yield Finding("shelf-short", message, involved=involved)
        elif stock.painted is not None and count > stock.painted:
            message = Message(
                "{name}: {count} fielded, {painted} painted.",
                name=name,
                count=count,
                painted=stock.painted,
            )
            yield Finding("shelf-unpainted", message, involved=involved)
