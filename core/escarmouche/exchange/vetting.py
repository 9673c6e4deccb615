"""What is tidied and checked in a user's Warhammer file, beyond its format."""

from msgspec.structs import replace

from escarmouche.exchange.portraits import with_checked_portrait
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.encounter import Encounter
from escarmouche.warhammer.skills import with_skill_ids


def vetted_character(sheet: Character) -> Character:
    return with_checked_portrait(with_skill_ids(sheet))


def vetted_encounter(scene: Encounter) -> Encounter:
    fighters = (replace(each, character=with_skill_ids(each.character)) for each in scene.fighters)
    return replace(scene, fighters=tuple(fighters))
