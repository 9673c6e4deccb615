"""The faction that a list picks its profiles from."""

from collections.abc import Mapping

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.common.references import referred_to


def linked_faction(army: Army, factions: Mapping[str, Faction]) -> str:
    """The one that the list refers to. Failing that, the one with most of its profiles."""
    named = referred_to(army.faction_key, army.faction, factions)
    if len(named) == 1:
        return named[0]
    held = {(profile.id, profile.name) for profile in army.profiles}
    scores = {
        key: sum((card.id, card.name) in held for card in factions[key].profiles)
        for key in named or factions
    }
    best = max(scores, key=scores.__getitem__, default="")
    return best if named or scores.get(best) else ""
