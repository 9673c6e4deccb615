"""What an item's name or text says of it: a weapon's values, and changes to the card."""

import re
from functools import lru_cache

from escarmouche.alterrag.catalogue.entries import Entry, Weapon
from escarmouche.common.text import DASHES, fold, read_number

_RANGE = r"[0-9]{1,3}(?:[.,][0-9](?![0-9]))?"
_STRENGTH = r"\b(?:STR|FOR)[ /:=]{0,3}([0-9]{1,2})\b"
_RANGES = re.compile(rf"(?<![0-9]){_RANGE}(?: ?[/-] ?{_RANGE}){{2}}")
_MELEE = re.compile(rf"(.+?)[:,]? (?i:charging )?{_STRENGTH}(?i: (?:in|en) charge)?")
_KEYS = {
    **{key: key for key in ("mov", "ini", "att", "str", "def", "res", "aim", "cou", "dis", "pow")},
    **{"mou": "mov", "atk": "att", "for": "str", "tir": "aim", "pou": "pow"},
    **{"fear": "fear", "peur": "fear"},
}
_KEY = "|".join(_KEYS).upper()
_STEP = rf"[+{re.escape(DASHES)}] ?[0-9]{{1,2}}(?:[.,]5)?"
_CHANGE = re.compile(rf"(?<!\w)(?:({_STEP}) ?(?:in |en )?({_KEY})|({_KEY}) ?({_STEP}))(?!\w)")
_CONDITIONAL = re.compile(r"\b(?:charg\w*|when|if|against|vs|quand|si|contre)\b")


def _missile(name: str, text: str) -> Weapon | None:
    strength, ranges = re.search(_STRENGTH, text), _RANGES.search(text)
    if not (strength and ranges):
        return None
    name = name or text[: min(strength.start(), ranges.start())].strip(" :,([") or text
    reach = tuple(read_number(each) or 0 for each in re.findall(_RANGE, ranges[0]))
    return Weapon(name=name, strength=int(strength[1]), ranges=reach)


@lru_cache(maxsize=4_096)
def weapon_named(name: str) -> Weapon | None:
    """ "Bow: STR 3, 20/40/60", "Rifle: STR = 6. Range = 25/50/75" or "Lance: Charging STR/10"."""
    if "STR" not in name and "FOR" not in name:
        return None
    if missile := _missile("", name):
        return missile
    if found := _MELEE.fullmatch(name):
        return Weapon(name=found[1], strength=int(found[2]), charge="charg" in name.lower())
    return None


def weapon_of(entry: Entry) -> Weapon | None:
    """A war machine, and some guns, only give their ranges in a text."""
    if weapon := entry.weapon or (entry.kind == "upgrade" and weapon_named(entry.name)):
        return weapon
    texts = (
        " ".join((*map(" ".join, each.values), each.text))
        for each in entry.texts
        if each.kind == "rule"
    )
    return next(filter(None, (_missile(entry.name or "?", each) for each in texts)), None)


@lru_cache(maxsize=4_096)
def changes_named(name: str) -> tuple[tuple[str, float], ...]:
    """ "Sword: +1 INI" gives ("ini", 1). One that only holds at times is left to the players."""
    if _CONDITIONAL.search(fold(name)):
        return ()
    changes = []
    for found in _CHANGE.finditer(name):
        step, key = sorted(filter(None, found.groups()), key=str.isalpha)
        amount = read_number(step[1:].strip()) or 0
        changes.append((_KEYS[key.lower()], amount if step[0] == "+" else -amount))
    return tuple(changes)
