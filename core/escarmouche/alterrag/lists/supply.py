"""What a list can draw on: the profiles of its faction and its allies, and the models owned."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from escarmouche.alterrag.catalogue.profiles import Faction, Profile, Stock
from escarmouche.alterrag.lists.allies import as_allies, as_own
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.language import Message


class Supply:
    """An event's `official` profiles stay as they are, since the event tells the allies apart."""

    def __init__(
        self, own: Faction | None, allies: Iterable[Faction] = (), *, official: bool = False
    ) -> None:
        self.own: list[Profile] = []
        if own:
            self.own = list(own.profiles) if official else as_own(own.profiles, own.name)
        self.profiles = {each.id: each for each in self.own}
        self.shelf: dict[str, Stock] = dict(own.shelf) if own else {}
        self.allies: dict[str, list[Profile]] = {}
        own_ids = set(self.profiles)
        for ally in allies:
            cards = (
                list(ally.profiles) if official else as_allies(ally.profiles, ally.name, own_ids)
            )
            self.allies[ally.name] = cards
            for card, source in zip(cards, ally.profiles, strict=True):
                self.profiles.setdefault(card.id, card)
                if source.id in ally.shelf:
                    self.shelf.setdefault(card.id, ally.shelf[source.id])

    @property
    def owned(self) -> dict[str, int]:
        return {key: stock.owned for key, stock in self.shelf.items() if stock.owned}


def shortages(units: Sequence[MusteredUnit], shelf: Mapping[str, Stock]) -> Iterator[Finding]:
    """A list against the models that the player owns. A shortage is only ever a warning."""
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
