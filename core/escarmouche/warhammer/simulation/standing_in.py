"""Playing the game master's fighters in a real fight, with the simulator's tactics."""

from collections.abc import Iterator
from random import Random

from escarmouche.common.turns import Routine
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.options import game_masters_turn
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.simulation.prospects import Prospects
from escarmouche.warhammer.simulation.tactics import Tactician


def routine(start: State, random: Random) -> Routine:
    """Until a player must act or the round is over. It judges on the sheets as they are now."""
    tactician = Tactician(Prospects(start), random)

    def actions(state: State) -> Iterator[do.Action]:
        if len(state.sides_left) > 1 and (label := game_masters_turn(state)):
            if not state.fog.hides(state[label].stance):  # one who is in the fog stays there
                yield tactician.next_action(state, label)
            yield do.Pass(label)

    return actions
