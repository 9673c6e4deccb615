"""The faction of the library that a list picks its profiles from."""

from escarmouche.alterrag.army import Army
from escarmouche.alterrag.linking import linked_faction
from escarmouche.alterrag.profiles import Faction
from escarmouche_gui.widgets.store import Store


def load_faction(store: Store, faction_id: str) -> Faction | None:
    stored = store.find(faction_id)
    return stored.document if stored and isinstance(stored.document, Faction) else None


def faction_id_for(store: Store, army: Army) -> str:
    """Only if its name does not settle it are the factions loaded."""
    named = [entry.id for entry in store.entries_of(Faction) if entry.name == army.faction]
    return named[0] if len(named) == 1 else linked_faction(army, store.documents_of(Faction))
