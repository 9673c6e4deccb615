"""What a fight needs of a spell, read from the words on the sheet."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from escarmouche.common.dice import Dice
from escarmouche.common.text import fold
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.magic import as_shown, spell_from
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.content.catalogue import named, shipped
from escarmouche.warhammer.content.entries import SpellEntry, Targeting

_ROUNDS = {"round": 1, "rd": 1, "turn": 6, "tour": 6, "minute": 6}
_LENGTH = re.compile(
    rf"((?:[1-9][0-9]?)?d[1-9][0-9]?(?:\+[0-9]+)?|[0-9]{{1,4}})"
    rf"(?: ?[x×*] ?([1-9][0-9]{{0,2}}))? ?({'|'.join(_ROUNDS)})"
)
_ONE = re.compile(r"^(?:one|an?|une?) ")
# A metre counts as a yard, as it does in the French books.
_YARDS = {"km": 1_000, "kilom": 1_000, "mile": 1_760}
_RANGE = re.compile(
    rf"([0-9]{{1,3}}(?:[ ,.][0-9]{{3}})+|[0-9]{{1,6}})"
    rf"(?:[.,]([0-9]{{1,2}}))? ?({'|'.join(_YARDS)})?"
)
_OWN = re.compile("caster|lanceur|personal|personnel|self|soi")
_ASSUMED_GROUP_WIDTH = 8


class Length(NamedTuple):
    """So many `rounds` for each point of the dice, and perhaps for each level of the caster."""

    dice: Dice
    rounds: int
    per_level: bool


class SpellTerms(NamedTuple):
    """With no `yards`, it reaches all in sight. With no `length`, it outlasts the fight."""

    spell: Spell
    name: Term
    note: Term
    who: Literal["caster", "one", "group"]
    yards: int | None
    by_touch: bool
    area: int
    length: Length | None
    ends_on_wound: bool
    # In every language that we have them in.
    ingredients: str


def _entry(spell: Spell) -> SpellEntry | None:
    entry: SpellEntry | None = named(shipped("spells"), spell.source or spell.name)
    return entry


def _filled(spell: Spell, entry: SpellEntry) -> Spell:
    """One that was typed, or that only names its entry, takes the rest from that entry."""
    whole = spell_from(entry)
    texts = ("cost", "range", "duration", "ingredients", "effect")
    blanks = {key: getattr(whole, key) for key in texts if not getattr(spell, key)}
    if not spell.effects and spell.aim == Targeting():
        blanks |= {"effects": whole.effects, "aim": whole.aim, "aura": spell.aura or whole.aura}
    return replace(spell, source=entry.id, **blanks)


def _length(duration: str) -> Length | None:
    if duration.startswith("instant"):
        return Length(Dice(0, 1, 1), 1, per_level=False)
    if (found := _LENGTH.match(_ONE.sub("1 ", duration))) is None:
        return None
    per_level = "level" in duration or "niveau" in duration
    return Length(Dice.parse(found[1]), int(found[2] or 1) * _ROUNDS[found[3]], per_level)


def _yards(reach: str) -> int | None:
    if (found := _RANGE.match(reach)) is None:
        return None
    number = float(f"{re.sub('[ ,.]', '', found[1])}.{found[2] or 0}")
    return int(number * _YARDS.get(found[3], 1))


@lru_cache(maxsize=256)
def terms_of(spell: Spell) -> SpellTerms:
    entry = _entry(spell)
    spell = _filled(spell, entry) if entry else spell
    reach, duration = fold(spell.range), fold(spell.duration)
    is_instant = any(each.is_instant for each in spell.effects)
    is_own = _OWN.search(reach) or (reach in ("", "0") and not is_instant)
    who = spell.aim.who or ("caster" if is_own else "one")
    is_noted = entry and as_shown(spell).effect == spell_from(entry).effect
    return SpellTerms(
        spell,
        entry.name if entry and entry.name.is_named(spell.name) else Term(spell.name),
        entry.note if entry and is_noted else Term(spell.effect),
        who,
        _yards(reach),
        "touch" in reach or "contact" in reach,
        spell.aim.area or (_ASSUMED_GROUP_WIDTH if who == "group" else 0),
        _length(duration),
        "wounded" in duration or "bless" in duration,
        " ".join(
            (spell.ingredients, *((entry.ingredients.en, entry.ingredients.fr) if entry else ()))
        ),
    )


def caster_level(character: Character) -> int:
    """That of his best Cast Spells skill, and 1 at least."""
    kinds = (each for each in character.skills if each.startswith("cast-spells"))
    return max((int(each[-1]) for each in kinds if each[-1] in "1234"), default=1)
