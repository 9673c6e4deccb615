"""Selling, and handing gear and money from one owner to another."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.healing_and_buying import with_item
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import money_text, with_amount

Owner = TypeVar("Owner", bound=Character | Campaign)
# How many to take of each item, by its place in the gear.
Lot = Mapping[int, int]


def with_money(owner: Owner, amount: int) -> Owner:
    return replace(owner, purse=with_amount(owner.purse, amount))


def without_money(owner: Owner, amount: int) -> Owner:
    if amount > max(0, owner.purse.total):
        message = Message(
            "{name} has only {amount}.", name=owner.name, amount=money_text(owner.purse.total)
        )
        raise InputError(message)
    return with_money(owner, -amount)


def can_be_taken(item: Item) -> bool:
    return item.count > 0 and not (item.weapon and item.weapon.natural)


def without_lot(character: Character, lot: Lot) -> Character:
    gear = []
    for at, item in enumerate(character.gear):
        if (taken := lot.get(at, 0)) > item.count:
            raise InputError(
                Message("{name} has only {amount}.", name=character.name, amount=item.count),
                item_name(item),
            )
        if not taken or taken < item.count:
            gear.append(replace(item, count=item.count - taken))
    return replace(character, gear=tuple(gear))


def with_lot(receiver: Character, gear: Sequence[Item], lot: Lot) -> Character:
    """Armour and clothes arrive carried, so that nobody puts on a dead man's mail unasked."""
    for at, count in lot.items():
        item = gear[at]
        state = "carried" if item.placement == "worn" else item.state
        if count:
            receiver = with_item(receiver, replace(item, count=count, state=state, held=None))
    return receiver


def exchanged(
    giver: Character | Campaign, receiver: Character | Campaign, lot: Lot, money: int
) -> tuple[Character | Campaign, Character | Campaign]:
    if lot:
        if not isinstance(giver, Character) or not isinstance(receiver, Character):
            raise InputError(Message("The shared purse holds only money."))
        giver, receiver = without_lot(giver, lot), with_lot(receiver, giver.gear, lot)
    return without_money(giver, money), with_money(receiver, money)
