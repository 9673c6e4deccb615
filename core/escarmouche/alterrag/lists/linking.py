"""The faction that a list picks its profiles from."""

from collections.abc import Mapping

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army


def linked_faction(army: Army, factions: Mapping[str, Faction]) -> str:
    """A list names its faction. If that was renamed, it is the one with the list's profiles."""
    named = [key for key, faction in factions.items() if faction.name == army.faction]
    if len(named) == 1:
        return named[0]
    held = {(profile.id, profile.name) for profile in army.profiles}
    scores = {
        key: sum((card.id, card.name) in held for card in factions[key].profiles)
        for key in named or factions
    }
    best = max(scores, key=scores.__getitem__, default="")
    return best if named or scores.get(best) else ""
