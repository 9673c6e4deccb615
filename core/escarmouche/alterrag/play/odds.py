"""The exact odds of attack and wound dice, once the player has given the numbers needed."""

from icepool import Die, d6

from escarmouche.alterrag.play.rules import Throw
from escarmouche.common.chances import Distribution, distribution

MOST_DICE = 100


def _successes(throw: Throw, *, rerolls: bool) -> Die[int]:
    def of(face: int) -> Die[int] | int:
        success, reroll = throw.first_die(face)
        if not (rerolls and reroll):
            return int(success)
        if reroll == "automatic":
            return success + 1
        return d6.map(lambda second: success + throw.reroll_succeeds(second))

    return d6.map(of)


def dice_odds(dice: int, *throws: Throw, rerolls: bool) -> Distribution:
    """The successes of the last throw, each success of one giving a die to the next.

    No source says what a successful reroll earns. With `rerolls` it is one success more.
    """
    each: Die[int] = Die([1])
    for throw in throws:
        each = each @ _successes(throw, rerolls=rerolls)
    return distribution((dice @ each).items())
