"""A small battle, driven by scripted dice."""

from random import Random

import pytest

from escarmouche.alterrag.catalogue.rulebook import Column
from escarmouche.alterrag.play.applying import apply
from escarmouche.alterrag.play.narration import narrate
from escarmouche.alterrag.play.record import decide
from escarmouche.alterrag.play.state import opening_state
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Referee, Script
from support.builders import army, line, profile, unit

CARD = {
    "attack": 3,
    "strength": 5,
    "defence": 3,
    "resilience": 5,
    "courage": 2,
    "aim": 3,
    "movement": 12.5,
}
TROOP = profile(**CARD)
TABLE = tuple(
    Column(start=start, needed=needed) for start, needed in ((-9, 6), (-2, 5), (0, 4), (2, 3))
)


def able(*abilities):
    return profile("able", abilities=abilities, **CARD)


class Game:
    """Unit 0 is on one side, and unit 1 on the other."""

    def __init__(self, one=None, other=None):
        units = (each or unit(line(TROOP, 10)) for each in (one, other))
        self.state = opening_state([army(each) for each in units])

    def do(self, action, *answers):
        script, lines = Script(*answers), []
        for event in decide(self.state, action, script):
            lines += narrate(self.state, event)
            self.state = apply(self.state, event)
        assert not script.left
        self.log = " ".join(each.text for each in lines)
        return self

    def refuses(self, action, reason):
        with pytest.raises(InputError) as refused:
            decide(self.state, action, Referee(Random(0)))
        assert reason in str(refused.value)
