"""What lies on a fighter for a time: a spell, a state of mind, or a condition that was invented."""

from functools import cache
from typing import Annotated

import msgspec

from escarmouche.common.values import PUBLIC, SINCE_3, Count, Line, Name, Value
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.warhammer.character.spell_terms import SpellTerms
from escarmouche.warhammer.effects.any_effect import EffectList

# How the key of a condition that a user made starts.
INVENTED = "own: "
_TABLE = "warhammer/influences.toml"


class Influence(Value, frozen=True, kw_only=True, omit_defaults=True):
    """It replaces any other of the same `key`, and lasts to the end of the round `until`.

    Its bonuses count only `against` that kin, if one is named. `area` is the width in yards of a
    zone around its bearer.
    """

    key: Name
    name: Term
    note: Term = Term()
    effects: EffectList = ()
    until: int | None = None
    against: Line = ""
    area: Count = 0
    aura: bool = False
    ends_on_wound: bool = False
    # The other fighter of a hold.
    partner: Annotated[Line, SINCE_3, PUBLIC] = ""


@cache
def shipped_influences() -> dict[str, Influence]:
    rows = shipped_table(_TABLE).items()
    return {key: msgspec.convert({"key": key, **row}, Influence) for key, row in rows}


def stupors() -> dict[str, int]:
    """The highest roll that gives each."""
    return {key: row["up_to"] for key, row in shipped_table(_TABLE).items() if "up_to" in row}


def influence(key: str, until: int | None = None) -> Influence:
    return msgspec.structs.replace(shipped_influences()[key], until=until)


def left_by(terms: SpellTerms, until: int | None = None) -> Influence:
    spell = terms.spell
    return Influence(
        key=f"spell: {spell.name}"[:200],
        name=terms.name,
        note=terms.note,
        effects=tuple(each for each in spell.effects if not each.is_instant),
        until=until,
        area=0 if terms.who == "group" else terms.area,
        aura=spell.aura,
        ends_on_wound=terms.ends_on_wound,
    )
