"""Healing, paying and buying."""

from msgspec.structs import replace

from escarmouche.warhammer.character.ammunition import in_pieces, is_ammunition
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import with_amount

MOST_OF_AN_ITEM = 9_999


def healed(character: Character, wounds: int) -> Character:
    """Never above full wounds. A negative number wounds."""
    lost = max(0, character.wounds_lost - wounds)
    return replace(
        character, wounds_lost=lost, tended=character.tended and wounds >= 0 and lost > 0
    )


def paid(character: Character, amount: int) -> Character:
    return replace(character, purse=with_amount(character.purse, amount))


def with_item(character: Character, item: Item) -> Character:
    """Added to a pile of the same, if there is one."""
    gear = list(character.gear)
    for at, held in enumerate(gear):
        total = held.count + item.count
        if replace(item, count=held.count, held=held.held) == held and total <= MOST_OF_AN_ITEM:
            gear[at] = replace(held, count=total)
            break
    else:
        gear.append(item)
    return replace(character, gear=tuple(gear))


def buying(character: Character, item: Item, price: int) -> Character:
    """Ammunition joins what he has of it."""
    character = paid(character, -price)
    if is_ammunition(item):
        return with_item(character, in_pieces(item))
    return replace(character, gear=(*character.gear, item))
