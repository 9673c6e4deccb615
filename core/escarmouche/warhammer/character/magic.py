"""Spells on a sheet: learning, casting, and getting magic points back."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.common.dice import Dice
from escarmouche.common.distances import distance_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import LANGUAGES, Message, speaking, tr
from escarmouche.common.text import shortened
from escarmouche.common.values import replaced
from escarmouche.warhammer.character.careers import Purchase, with_entry
from escarmouche.warhammer.character.record import Character, LedgerEntry, Spell
from escarmouche.warhammer.content.catalogue import shipped
from escarmouche.warhammer.content.entries import SpellEntry, with_page
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.terms import SCHOOLS

CASTING_DICE, MEDITATION_DICE = Dice(2, 6), Dice(1, 6)
SURE_FROM = 12
# Both costs are assumed.
_PETTY_COST, _COST_PER_LEVEL = 50, 200
_TEXTS = ("name", "level", "range", "duration", "ingredients", "effect")


def level_text(entry: SpellEntry) -> str:
    return str(entry.level) if entry.level else tr("Petty")


def spell_from(entry: SpellEntry) -> Spell:
    return Spell(
        name=str(entry.name) or entry.id,
        source=entry.id,
        level=level_text(entry),
        cost=str(entry.cost),
        range=str(entry.range),
        duration=str(entry.duration),
        ingredients=str(entry.ingredients),
        effect=shortened(with_page(str(entry.note), entry.page), 2_000),
        effects=entry.effects,
        lasting=entry.lasting,
        aura=entry.aura,
        aim=entry.aim,
    )


def as_shown(spell: Spell) -> Spell:
    """A text that is still its table's follows the language. Any other stays as typed."""
    if (entry := shipped("spells").get(spell.source) if spell.source else None) is None:
        return spell
    shown, copies = spell_from(entry), []
    for language in LANGUAGES:
        with speaking(language):
            copies.append(copy := spell_from(entry))
            # Sheets of format 2 hold the description with this mark.
            copies.append(
                replace(copy, effect=tr("{text} (assumed)", text=copy.effect.rstrip(".")))
            )
    kept = (key for key in _TEXTS if getattr(spell, key) in [getattr(each, key) for each in copies])
    return replace(spell, **{key: getattr(shown, key) for key in kept})


def range_text(text: str) -> str:
    return str(distance_text(text)) if text.isdecimal() else text


def effect_text(spell: Spell) -> str:
    """The effects are spelt out too, unless our own words already give all their figures."""
    entry, effects = shipped("spells").get(spell.source), described(spell.effects)
    is_ours = entry and (spell.effect, spell.effects) == (str(entry.note), entry.effects)
    dice, told = (set(re.findall("D[0-9]+", each)) for each in (effects, spell.effect))
    if is_ours and (dice <= told if dice else not re.search("[0-9]", effects)):
        return spell.effect
    return " · ".join(filter(None, (spell.effect, effects)))


def spell_summary(entry: SpellEntry) -> str:
    school = f"{SCHOOLS[entry.school]} {entry.level or ''}".strip()
    return f"{school} · {entry.cost}\u00a0{tr('MP')}"


def is_opened_by(entry: SpellEntry, skills: Iterable[str]) -> bool:
    """That a cleric casts the petty and battle magic of his level is assumed."""
    kinds = {skill.removeprefix("cast-spells: ") for skill in skills}
    wanted = {f"{entry.school}-{entry.level}" if entry.level else entry.school}
    if entry.school in ("petty", "battle"):
        wanted.add(f"clerical-{entry.level or 1}")
    return not kinds.isdisjoint(wanted)


def knows(character: Character, entry: SpellEntry) -> bool:
    return any(
        each.source == entry.id or entry.name.is_named(each.name) for each in character.spells
    )


def with_spell(character: Character, entry: SpellEntry) -> Character:
    return replace(character, spells=(*character.spells, spell_from(entry)))


def learning_cost(entry: SpellEntry) -> int:
    return _COST_PER_LEVEL * entry.level or _PETTY_COST


def learn_spell(character: Character, entry: SpellEntry, today: datetime.date) -> Purchase:
    warnings = []
    if not is_opened_by(entry, character.skills):
        warnings.append(Message("The character lacks the Cast Spells skill for this magic."))
    if knows(character, entry):
        warnings.append(Message("The character already knows this spell."))
    cost = learning_cost(entry)
    subject = entry.id if entry.id in shipped("spells") else spell_from(entry).name
    line = LedgerEntry(date=today, amount=-cost, bought="spell", spell=subject)
    return Purchase(with_entry(with_spell(character, entry), line), cost, tuple(warnings))


def usual_cost(spell: Spell) -> int | None:
    """The number that its cost starts with, as in "1/ball"."""
    found = re.match(r"[0-9]{1,4}(?![0-9dD])", spell.cost.strip())
    return int(found[0]) if found else None


def needs_a_roll(character: Character) -> bool:
    return (character.magic_points or 0) < SURE_FROM


@dataclass(frozen=True, slots=True)
class Casting:
    character: Character
    works: bool


def is_cast(points: int, roll: int) -> bool:
    """Under 12 magic points, the 2D6 must not pass those that he had beforehand."""
    return points >= SURE_FROM or roll <= points


def too_costly(cost: int, points: int) -> Message:
    return Message("This takes {cost} magic points, of {points} left.", cost=cost, points=points)


def cast(character: Character, index: int, cost: int, roll: int) -> Casting:
    """The cost is paid whether it works or not."""
    points, spell, spells = character.magic_points or 0, character.spells[index], character.spells
    if cost > points:
        raise InputError(too_costly(cost, points))
    works = is_cast(points, roll)
    if works and goes_on(spell):
        if spell.aura:
            spells = tuple(replace(each, in_force=False) if each.aura else each for each in spells)
        spells = replaced(spells, index, replace(spell, in_force=True))
    return Casting(replace(character, magic_points=points - cost, spells=spells), works)


def goes_on(spell: Spell) -> bool:
    """Whether it stays in force once cast."""
    if spell.effects and all(each.is_instant for each in spell.effects):
        return False
    return bool(spell.own_effects or (spell.duration and not spell.duration.startswith("instant")))


def points_spent(character: Character) -> int:
    return max(0, (character.power_level or 0) - (character.magic_points or 0))


def with_points_back(character: Character, points: int) -> Character:
    """Never above the power level."""
    gain = min(points, points_spent(character))
    return (
        replace(character, magic_points=(character.magic_points or 0) + gain) if gain else character
    )
