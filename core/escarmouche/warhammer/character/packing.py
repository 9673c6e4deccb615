"""Putting a new character's gear in order, so that he can fight and walk."""

from functools import partial

from msgspec.structs import replace

from escarmouche.common.values import replaced
from escarmouche.warhammer.character.ammunition import is_ammunition
from escarmouche.warhammer.character.armour import LEATHER_THRESHOLDS, METAL_POINTS
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.training import is_untrained
from escarmouche.warhammer.gear.hands import hands_of
from escarmouche.warhammer.gear.items import Item

_KINDS = ("weapon", "missile", "armour", "other")


def _rank(character: Character, item: Item) -> tuple[int, bool, bool, int]:
    """The weapon that he uses best comes first, as it is the one in hand. It suits his shield."""
    hinders = item.is_two_handed and any(each.is_shield for each in character.gear)
    damage = item.in_hand.bonus["damage"]
    return _KINDS.index(item.kind), is_untrained(character, item), hinders, -damage


def _is_useless_leather(item: Item, others: tuple[Item, ...]) -> bool:
    """Leather counts for nothing with other armour, so only one piece stays on a location."""
    if not item.armour or item.armour.material not in LEATHER_THRESHOLDS:
        return False
    worn = (each.armour for each in others if each is not item and each.placement == "worn")
    return any(
        not set(each.covers).isdisjoint(item.armour.covers)
        for each in worn
        if each and each.material in (*METAL_POINTS, *LEATHER_THRESHOLDS)
    )


def packed(character: Character) -> Character:
    """What would overload him is stored. His armour, his shield and his best weapon never are."""
    gear = tuple(sorted(character.gear, key=partial(_rank, character)))
    for at, item in sorted(enumerate(gear), key=lambda pair: pair[1].weight):
        if _is_useless_leather(item, gear):
            gear = replaced(gear, at, replace(item, state="stored"))
    spare = [at for at, item in enumerate(gear) if at and item.is_arm]
    ammunition = [at for at, item in enumerate(gear) if is_ammunition(item)]
    return _lightened(_lightened(without_baggage(replace(character, gear=gear)), spare), ammunition)


def without_baggage(character: Character) -> Character:
    """As much as would overload him is stored, among the things that he does not fight with."""
    gear = enumerate(character.gear)
    return _lightened(
        character, [at for at, item in gear if item.kind == "other" and not is_ammunition(item)]
    )


def without_spare_weapons(character: Character) -> Character:
    """As many as would overload him are stored, among those that are not in his hands."""
    held, gear = hands_of(character.gear), enumerate(character.gear)
    return _lightened(character, [at for at, item in gear if item.is_arm and at not in held])


def _lightened(character: Character, places: list[int]) -> Character:
    """The heaviest go first."""
    gear, sheet = character.gear, derive(character)
    excess = sheet.load.value - sheet.capacity.value
    for at in sorted(places, key=lambda at: (gear[at].missile is not None, -gear[at].load)):
        if excess > 0 and gear[at].load:
            excess -= gear[at].load
            gear = replaced(gear, at, replace(gear[at], state="stored"))
    return replace(character, gear=gear)
