"""What the conditions of a fight do."""

from functools import cache

import msgspec

from escarmouche.common.vocabulary import shipped_table
from escarmouche.warhammer.effects.any_effect import AnyEffect
from escarmouche.warhammer.effects.effect_set import EffectSet, effect_set


@cache
def condition_effects(kinds: frozenset[str]) -> EffectSet:
    table = shipped_table("warhammer/conditions.toml")
    listed = [each for kind in sorted(kinds) for each in table.get(kind, ())]
    return effect_set(msgspec.convert(listed, tuple[AnyEffect, ...]))
