"""A list's frozen copy, and the short code that tells one list from another."""

import base64
import datetime
import hashlib
import json
from collections import defaultdict

from msgspec import to_builtins
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import reached_from
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.lists.army import Army, Member, Rulings
from escarmouche.alterrag.lists.outfits import appraise
from escarmouche.common.audience import players_copy
from escarmouche.common.text import without_address

# Printed fingerprints must hold in later versions, so the keys that count are fixed here.
_CARD_KEYS = (
    "name cost status size might role type rank cavalry construct undead commander "
    "mov flight ini att str def res aim cou fear dis pow faith abilities"
)
_RULINGS = "percent_base leader_share cavalry_limit compact_cap character_wounds"


def _trimmed(profile: Profile, used: set[Offer], named: set[Option]) -> Profile:
    """It keeps the rules that price and judge these offers, and that say what they lack."""
    if not profile.rules:
        return replace(profile, options=())
    offered = option_list(profile)
    used = used | {
        each
        for group in used
        if group.is_group and group.minimums
        for choice in group.choices[:2]
        + [one for one in group.choices if group.entry.default in one.ids]
        for each in choice.line
    }
    ids = {key for each in used for key in (each.source.id, each.entry.id)}
    kept = {
        each.id: replace(each, children=tuple(key for key in each.children if key in ids))
        for each in profile.rules
        if each.id in ids
    }
    options = [option for offer, option in offered.options.items() if offer in used]
    return replace(
        profile,
        rules=reached_from(kept[profile.rules[0].id], kept.get),
        options=(*options, *(each for each in offered.plain if each in named)),
    )


def frozen(army: Army, day: datetime.date | None) -> Army:
    """With no bench, and no profile or option that is not fielded."""
    appraisal = appraise(army)
    used: dict[str, set[Offer]] = defaultdict(set)
    for place, root in appraisal.picks.items():
        for pick in root.walk():
            offers = (pick.offer, *pick.offer.required)
            used[appraisal.line(place)[1].id].update(each for one in offers for each in one.line)
    named = {option for line in army.members for option in line.options}
    profiles = tuple(_trimmed(each, used[each.id], named) for each in army.fielded_profiles)
    units = tuple(replace(each, pinned=False) for each in army.units)
    return replace(army, submitted=day, bench=(), profiles=profiles, units=units)


def for_submission(army: Army, day: datetime.date) -> Army:
    """What the organiser gets."""
    return frozen(players_copy(army), day)


def fingerprint(army: Army) -> str:
    """Of the player, the terms, the units and their cards. Titles and notes do not count."""
    cards = {}
    for profile in army.fielded_profiles:
        values = to_builtins(replace(profile, options=(), rules=()))
        cards[profile.id] = [
            int(value) if isinstance(value, float) and value.is_integer() else value
            for value in map(values.get, _CARD_KEYS.split())
        ]

    def counted(line: Member) -> list[object]:
        options = [[each.name, each.cost] for each in line.options]
        return [cards[line.profile], line.count, line.leader, options]

    units = [[unit.role, unit.formation, list(map(counted, unit.members))] for unit in army.units]
    rulings = [getattr(army.rulings, key) for key in _RULINGS.split()]
    later = [army.rulings.catalogue_limits, army.allies]
    rulings += later if later != [Rulings().catalogue_limits, None] else []
    rulings += sorted(army.choices)
    contents = json.dumps(
        [without_address(army.player), army.budget, army.army_type, rulings, units]
    )
    code = base64.b32encode(hashlib.sha256(contents.encode()).digest()[:5]).decode()
    return f"{code[:4]}-{code[4:]}"
