"""The faction that a list picks its profiles from."""

from collections.abc import Mapping

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.common.references import referred_to
from escarmouche.common.values import KeyedDocument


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


def after_renaming(army: Army, field: str, before: KeyedDocument, after: KeyedDocument) -> Army:
    """A list prints the new name of its faction or its event, unless it is frozen."""
    if field == "faction" and not army.frozen_reason:
        profiles = (
            replace(each, faction=after.name) if each.faction == before.name else each
            for each in army.profiles
        )
        army = replace(army, profiles=tuple(profiles))
    name, key = getattr(army, field), getattr(army, f"{field}_key")
    if army.frozen_reason or name != before.name or key not in (after.key, ""):
        return army
    return replace(army, **{field: after.name, f"{field}_key": after.key})
