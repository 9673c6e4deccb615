"""Healing, paying and buying."""

from msgspec.structs import replace

from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import with_amount


def healed(character: Character, wounds: int) -> Character:
    """Never above full wounds. A negative number wounds."""
    return replace(character, wounds_lost=max(0, character.wounds_lost - wounds))


def paid(character: Character, amount: int) -> Character:
    return replace(character, purse=with_amount(character.purse, amount))


def buying(character: Character, item: Item, price: int) -> Character:
    return replace(paid(character, -price), gear=(*character.gear, item))
