"""What weapons ask of their user: both hands, or a Specialist Weapon skill."""

from functools import lru_cache

from msgspec.structs import replace

from escarmouche.common.text import fold
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import identify_skill, skill_id, skill_name, with_skills
from escarmouche.warhammer.content.catalogue import Tables, item_name
from escarmouche.warhammer.gear.items import Handling, Item

# Unverified: the WS or BS at which a specialist weapon is used without its skill.
UNTRAINED_SCORE = 10
SPECIALIST = "specialist-weapon"
_BOTH_HANDS = Handling(two_handed=True)


@lru_cache(maxsize=1_024)
def _kinds_known(skills: tuple[str, ...]) -> frozenset[str]:
    known = (identify_skill(each) for each in skills)
    return frozenset(
        fold(each.partition(": ")[2]) for each in known if skill_id(each) == SPECIALIST
    )


def is_untrained(character: Character, item: Item | None) -> bool:
    """The skill may also name the weapon itself. One that names no kind is trusted."""
    if not (item and item.is_arm and item.handling and item.handling.training):
        return False
    names = ("", *item.handling.training, item.name, item_name(item))
    return _kinds_known(character.skills).isdisjoint(map(fold, names))


def skill_for(item: Item) -> str:
    """The one that a specialist weapon asks for."""
    assert item.handling is not None
    return f"{SPECIALIST}: {item.handling.training[0]}"


def trained(character: Character) -> Character:
    """With the skills that his weapons ask for, as a foe knows how to use his own kit."""
    lacking = (skill_for(each) for each in character.gear if is_untrained(character, each))
    return with_skills(character, (*character.skills, *dict.fromkeys(lacking)), Tables().skills)


def kind_name(kind: str) -> str:
    return skill_name(f"{SPECIALIST}: {kind}").partition(" (")[2].removesuffix(")")


def identify_kind(text: str) -> str:
    return identify_skill(f"{skill_name(SPECIALIST)} ({text})").partition(": ")[2]


def with_handling(character: Character, tables: Tables) -> Character:
    """Weapons that say nothing of hands or training take that from the tables."""

    def updated(item: Item) -> Item:
        if item.handling or not item.is_arm:
            return item
        if entry := tables.gear.get(item.source):
            return replace(item, handling=entry.handling)
        is_a_bow = item.missile and item.missile.type == "bow"
        return replace(item, handling=_BOTH_HANDS) if is_a_bow else item

    return replace(character, gear=tuple(map(updated, character.gear)))


def with_handling_that_matters(character: Character) -> Character:
    """For a file. One whose figures it cannot change stays as it was written."""
    updated = with_handling(character, Tables())
    has_shield = any(each.is_shield for each in updated.gear)
    matters = any(
        (has_shield and each.is_two_handed) or is_untrained(updated, each) for each in updated.gear
    )
    return updated if matters else character
