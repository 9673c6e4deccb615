"""Variants of an encounter: with more or fewer of one creature, or under another ruling."""

from msgspec.structs import replace

from escarmouche.common.text import free_label
from escarmouche.warhammer.fight.board.walls import barriers_of
from escarmouche.warhammer.fight.encounter import Encounter, Fighter, free_square

MOST_COPIES = 30


def bands(encounter: Encounter) -> list[list[Fighter]]:
    """The copies of each creature on each side. The largest band of non-players comes first."""
    found: dict[object, list[Fighter]] = {}
    for each in encounter.fighters:
        if not each.hidden:
            kind = each.side, each.character.name, frozenset(each.character.profile.items())
            found.setdefault(kind, []).append(each)
    return sorted(found.values(), key=lambda band: (band[0].character.is_player, -len(band)))


def with_copies(encounter: Encounter, band: list[Fighter], count: int) -> Encounter:
    """The first ones stay where they are, and any more stand beside them in turn."""
    dropped = {each.label for each in band[count:]}
    fighters = [each for each in encounter.fighters if each.label not in dropped]
    for number in range(len(band), count):
        model = band[number % len(band)]
        label = free_label(model.character.name, [each.label for each in fighters], numbered=True)
        stance = model.stance._replace(label=label)
        x, y = free_square(
            stance,
            [each.stance for each in fighters],
            frozenset(encounter.obstacles),
            barriers_of(encounter.walls),
        )
        fighters.append(replace(model, label=label, x=x, y=y, sheet=""))
    return replace(encounter, fighters=tuple(fighters))


def with_ruling(encounter: Encounter, ruling: str, reading: str) -> Encounter:
    return replace(encounter, rulings=replace(encounter.rulings, **{ruling: reading}))
