"""Several effects, added up once, as a fight asks the same questions at every blow."""

from functools import cache
from typing import get_args

from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.effects.effect import Act, Effect, Figure
from escarmouche.warhammer.scores import Score


class EffectSet:
    """Make one with `effect_set`, which gives the same object for the same effects."""

    def __init__(self, effects: tuple[Effect, ...]) -> None:
        self.effects = tuple(sorted(effects, key=lambda each: each.RANK))
        self.bonus: dict[Figure, int] = {
            figure: sum(each.bonus(figure) for each in effects) for figure in get_args(Figure)
        }
        self.forbidden: frozenset[Act] = frozenset(
            act for act in get_args(Act) if any(each.forbids(act) for each in effects)
        )
        self.traits = tuple(filter(None, (each.gives_trait for each in effects)))
        self.recurring = tuple(each for each in effects if getattr(each, "each_round", False))

    def __add__(self, other: "EffectSet") -> "EffectSet":
        if self.effects and other.effects:
            return _joined(self, other)
        return self if self.effects else other

    def changed_score(self, score: Score, value: int) -> int:
        for each in self.effects:
            value = each.changed_score(score, value)
        return max(0, value)

    def dealt(self, damage: Damage) -> Damage:
        for each in self.effects:
            damage = each.dealt(damage)
        return damage

    def taken(self, damage: Damage) -> Damage:
        for each in self.effects:
            damage = each.taken(damage)
        return damage


@cache
def effect_set(effects: tuple[Effect, ...]) -> EffectSet:
    return EffectSet(effects)


@cache
def _joined(one: EffectSet, other: EffectSet) -> EffectSet:
    return effect_set(one.effects + other.effects)


NO_EFFECTS = effect_set(())
