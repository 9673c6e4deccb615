from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from escarmouche.alterrag.play.odds import Throw, dice_odds
from escarmouche.bloodlust import blows
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.odds import Duel, duel_odds, duel_state
from escarmouche.common.chronicle import Flow
from escarmouche.common.referee import Script
from escarmouche.exchange.examples import example_documents
from support.files import document


@pytest.mark.parametrize(("tactic", "defence"), [("brutal", None), ("quick", "dodge")])
def test_bloodlust_odds_equal_every_throw_of_the_real_engine(tactic, defence):
    varka = next(each for each in example_documents() if type(each) is type(document("axel")))
    duel, seen = Duel(varka, document("axel"), defence=defence), Counter()
    state = duel_state(duel, tactic)
    throws = list(product(range(1, 101), range(1, 101) if defence else ["on"]))
    for roll, second in throws:
        flow = Flow(state, apply, Script(roll, second, "on"))
        blows.strike(flow, "1", 0, "2")
        seen[flow.state["2"].lost] += Fraction(1, len(throws))
    assert duel_odds(duel, tactic).life == seen and len(seen) > 2


def test_alterrag_dice():
    attack, wound = Throw("attack", 0, 4), Throw("wound", 0, 5)
    assert dice_odds(5, attack, rerolls=False) == {n: Fraction(comb(5, n), 32) for n in range(6)}
    assert dice_odds(1, attack, rerolls=True) == {
        0: Fraction(1, 2),
        1: Fraction(5, 12),
        2: Fraction(1, 12),
    }
    assert max(dice_odds(1, Throw("attack", -3, 4), rerolls=True)) == 1
    assert dice_odds(2, attack, wound, rerolls=False)[2] == Fraction(1, 36)
    assert dice_odds(1, Throw("wound", 0, 6, sacred_weapon=True), rerolls=True)[2] == Fraction(1, 6)
