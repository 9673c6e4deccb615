"""The stored list of effects, which may hold any of the kinds."""

import pkgutil
from collections.abc import Iterable
from functools import reduce
from importlib import import_module
from operator import or_
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from escarmouche.common.values import SINCE_2
from escarmouche.warhammer.effects import kinds
from escarmouche.warhammer.effects.effect import Effect

for _module in pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}."):
    import_module(_module.name)

EFFECT_KINDS = tuple(sorted(Effect.__subclasses__(), key=lambda kind: kind.__name__))
if TYPE_CHECKING:
    AnyEffect = Effect
else:
    AnyEffect = reduce(or_, EFFECT_KINDS)
EffectList = Annotated[tuple[AnyEffect, ...], Meta(max_length=12), SINCE_2]


def described(effects: Iterable[Effect]) -> str:
    return ", ".join(each.describe() for each in effects)
