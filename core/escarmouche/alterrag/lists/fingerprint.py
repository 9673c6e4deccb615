"""A list's frozen copy, and the short code that tells one list from another."""

import base64
import datetime
import hashlib
import json

from msgspec import to_builtins
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army

# Printed fingerprints must hold in later versions, so the keys that count are fixed here.
_CARD_KEYS = (
    "name cost status size might role type rank cavalry construct undead commander "
    "mov flight ini att str def res aim cou fear dis pow faith abilities"
)
_RULINGS = "percent_base leader_share cavalry_limit compact_cap character_wounds"


def fielded_profiles(army: Army) -> list[Profile]:
    used = {line.profile for unit in army.units for line in unit.members}
    return [profile for profile in army.profiles if profile.id in used]


def frozen(army: Army, day: datetime.date | None) -> Army:
    """What is handed in: no bench, and no profile or option that is not fielded."""
    profiles = tuple(replace(profile, options=()) for profile in fielded_profiles(army))
    return replace(army, submitted=day, bench=(), profiles=profiles)


def fingerprint(army: Army) -> str:
    """Of the player, the terms, the units and their cards. Titles and notes do not count."""
    cards = {}
    for profile in fielded_profiles(army):
        values = to_builtins(replace(profile, options=()))
        cards[profile.id] = [
            int(value) if isinstance(value, float) and value.is_integer() else value
            for value in map(values.get, _CARD_KEYS.split())
        ]
    units = [
        [
            unit.role,
            unit.formation,
            [
                [
                    cards[line.profile],
                    line.count,
                    line.leader,
                    [[o.name, o.cost] for o in line.options],
                ]
                for line in unit.members
            ],
        ]
        for unit in army.units
    ]
    rulings = [getattr(army.rulings, key) for key in _RULINGS.split()]
    contents = json.dumps([army.player, army.budget, army.army_type, rulings, units])
    code = base64.b32encode(hashlib.sha256(contents.encode()).digest()[:5]).decode()
    return f"{code[:4]}-{code[4:]}"
