"""The faction of the library that a list picks its profiles from."""

from escarmouche.alterrag.army import Army
from escarmouche.alterrag.profiles import Faction
from escarmouche_gui.widgets.store import Store


def load_faction(store: Store, faction_id: str) -> Faction | None:
    stored = store.find(faction_id)
    return stored.document if stored and isinstance(stored.document, Faction) else None


def faction_id_for(store: Store, army: Army) -> str:
    """A list names its faction. If that was renamed, it is the one with the list's profiles."""
    entries = store.entries_of(Faction)
    named = [entry.id for entry in entries if entry.name == army.faction]
    if len(named) == 1:
        return named[0]
    held = {(profile.id, profile.name) for profile in army.profiles}

    def shared(faction_id: str) -> int:
        faction = load_faction(store, faction_id)
        return sum((card.id, card.name) in held for card in faction.profiles) if faction else 0

    scores = {key: shared(key) for key in named or [entry.id for entry in entries]}
    best = max(scores, key=scores.__getitem__, default="")
    return best if named or scores.get(best) else ""
