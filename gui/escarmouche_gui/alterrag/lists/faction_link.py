"""The faction that a list picks its profiles from, and the event that it is built for."""

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.linking import linked_faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.references import referred_to
from escarmouche_gui.editing.store import Store


def load_faction(store: Store, faction_id: str) -> Faction | None:
    stored = store.find(faction_id)
    return stored.document if stored and isinstance(stored.document, Faction) else None


def faction_id_for(store: Store, army: Army) -> str:
    """The other factions are loaded only if none of that name is the one."""
    named = [entry.id for entry in store.entries_of(Faction) if entry.name == army.faction]
    if len(named) == 1 and (only := load_faction(store, named[0])) and only.key == army.faction_key:
        return named[0]
    return linked_faction(army, store.documents_of(Faction))


def event_of(store: Store, army: Army) -> tuple[str, Event | None]:
    """The library's event that the list refers to, with its id."""
    events = store.documents_of(Event) if army.event else {}
    found = referred_to(army.event_key, army.event, events)
    return (found[0], events[found[0]]) if found else ("", None)
