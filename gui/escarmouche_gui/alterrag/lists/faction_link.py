"""The faction that a list picks its profiles from, and the event that it is built for."""

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.linking import linked_faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche_gui.editing.store import Store


def load_faction(store: Store, faction_id: str) -> Faction | None:
    stored = store.find(faction_id)
    return stored.document if stored and isinstance(stored.document, Faction) else None


def faction_id_for(store: Store, army: Army) -> str:
    """Only if its name does not settle it are the factions loaded."""
    named = [entry.id for entry in store.entries_of(Faction) if entry.name == army.faction]
    return named[0] if len(named) == 1 else linked_faction(army, store.documents_of(Faction))


def event_of(store: Store, army: Army) -> tuple[str, Event | None]:
    """The library's event that the list names, with its id."""
    for entry in store.entries_of(Event):
        stored = store.find(entry.id) if entry.name == army.event else None
        if stored and isinstance(stored.document, Event):
            return entry.id, stored.document
    return "", None
