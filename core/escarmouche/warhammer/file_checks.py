"""What is tidied and checked in a user's Warhammer file, beyond its format."""

from typing import TypeVar

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.portraits import with_checked_portrait
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import with_skill_ids
from escarmouche.warhammer.character.training import with_handling_that_matters
from escarmouche.warhammer.fight.board.backdrops import map_picture
from escarmouche.warhammer.fight.encounter import Encounter, Scene

S = TypeVar("S", bound=Scene)


def _tidied(sheet: Character) -> Character:
    return with_handling_that_matters(with_skill_ids(sheet))


def vetted_character(sheet: Character) -> Character:
    return with_checked_portrait(_tidied(sheet))


def vetted_encounter(scene: Encounter) -> Encounter:
    fighters = (replace(each, character=_tidied(each.character)) for each in scene.fighters)
    return with_checked_map(replace(scene, fighters=tuple(fighters)))


def with_checked_map(scene: S) -> S:
    if scene.backdrop is None:
        return scene
    try:
        picture = map_picture(scene.backdrop.picture).jpeg
    except InputError as error:
        raise error.within("backdrop.picture") from None
    return replace(scene, backdrop=replace(scene.backdrop, picture=picture))
