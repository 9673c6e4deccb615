"""Every way that a damage die can fall, found by running the fight's own function on each."""

from collections.abc import Hashable
from functools import cache
from typing import Any

from icepool import Die, d

from escarmouche.common.dice import Dice
from escarmouche.common.sums import total
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.damage import DamageDie, thrown
from escarmouche.warhammer.fight.combat.hit_arithmetic import D100


class _UnknownRollError(Exception):
    def __init__(self, die: Die[Any]) -> None:
        self.die = die


def die_of(dice: Dice) -> Die[int]:
    return dice.count @ d(dice.sides) + dice.bonus


@cache
def percentile_test(chance: int) -> Die[bool]:
    return d(D100.sides).map(lambda roll: passes(roll, chance))


@cache
def throws_of(die: DamageDie) -> Die[tuple[int, bool]]:
    """Its total, and whether the test for an extra die failed."""

    def after(*known: Hashable) -> Any:
        answers = list(known)

        def answer(outcomes: Die[Any]) -> Any:
            if not answers:
                raise _UnknownRollError(outcomes)
            return answers.pop(0)

        try:
            throw = thrown(
                die,
                lambda _, dice: answer(die_of(dice)),
                lambda _, chance: answer(percentile_test(chance[1])),
            )
        except _UnknownRollError as unknown:
            return unknown.die.map(lambda outcome: after(*known, outcome))
        return total(throw.parts), throw.failed_test

    return Die([after()])
