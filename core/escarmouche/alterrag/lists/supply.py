"""What a list can draw on: the profiles of its faction and its allies, and the models owned."""

from collections.abc import Iterable

from escarmouche.alterrag.catalogue.profiles import Faction, Profile, Stock
from escarmouche.alterrag.lists.allies import as_allies, as_own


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
