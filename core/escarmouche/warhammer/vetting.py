"""What is tidied and checked in a user's Warhammer file, beyond its format."""

from msgspec.structs import replace

from escarmouche.warhammer.character.portraits import with_checked_portrait
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import with_skill_ids
from escarmouche.warhammer.fight.encounter import Encounter


def vetted_character(sheet: Character) -> Character:
    return with_checked_portrait(with_skill_ids(sheet))


def vetted_encounter(scene: Encounter) -> Encounter:
    fighters = (replace(each, character=with_skill_ids(each.character)) for each in scene.fighters)
    return replace(scene, fighters=tuple(fighters))
