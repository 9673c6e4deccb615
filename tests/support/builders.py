from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army, Member, Rulings, Unit
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.gear.items import Armour, Item
from escarmouche.warhammer.scores import ALL_SCORES


def character(race="human", scores=None, **fields):
    profile = dict.fromkeys(ALL_SCORES, 30) | {"m": 4, "s": 3, "t": 3, "w": 10, "a": 1}
    return Character(race=race, profile=profile | (scores or {}), **{"name": "Hans", **fields})


def armour(material, covers=("body",), **fields):
    return Item(name=material, armour=Armour(material=material, covers=covers), **fields)


def profile(name="troop", cost=10, **fields):
    return Profile(id=name, name=name, cost=cost, **{"discipline": 3, **fields})


def line(card, count=1, **fields):
    return card, Member(profile=card.id, count=count, **fields)


def unit(*lines, role="core", formation="standard"):
    members = tuple(member for _, member in lines)
    return [card for card, _ in lines], Unit(role=role, formation=formation, members=members)


def army(*units, budget=1000, army_type="regimental", **rulings):
    return Army(
        name="Test",
        budget=budget,
        army_type=army_type,
        rulings=Rulings(**rulings),
        profiles=tuple({card.id: card for cards, _ in units for card in cards}.values()),
        units=tuple(each for _, each in units),
    )
