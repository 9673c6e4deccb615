"""What can heal a patient: a skill, a potion or a spell. Fights and sheets both follow it."""

import re

from escarmouche.common.dice import Dice
from escarmouche.common.text import fold
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import known_skills
from escarmouche.warhammer.effects.effect import Effect
from escarmouche.warhammer.effects.kinds.healing import Healing
from escarmouche.warhammer.gear.items import Item

SKILL_DICE = Dice(1, 3)
LIGHTLY_WOUNDED_FROM = 2
_HEALING_SKILLS = ("heal-wounds", "surgery")
_POTION = re.compile(r"\b(potions?|draughts?|elixirs?|philtres?|salves?|baumes?|onguents?)\b")


def is_healer(character: Character) -> bool:
    return any(each.id in _HEALING_SKILLS for each in known_skills(character))


def healing_dice(effects: tuple[Effect, ...]) -> list[Dice]:
    """Those that are thrown once, as a potion is drunk or a spell goes off."""
    heals = (each for each in effects if isinstance(each, Healing) and each.is_instant)
    return [Dice.parse(each.dice or "0") for each in heals]


def potions(character: Character) -> dict[int, Item]:
    """By their places. One with no effect yet is told by its name, and asks at its first use."""

    def is_potion(item: Item) -> bool:
        is_named = item.source in ("", "healing-potion") and _POTION.search(fold(item.name))
        return bool(healing_dice(item.effects) or (is_named and not item.effects))

    gear = enumerate(character.gear)
    return {
        at: item for at, item in gear if item.is_at_hand and not item.is_arm and is_potion(item)
    }
