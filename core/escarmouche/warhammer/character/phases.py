"""When a fighter acts in the round."""

from functools import lru_cache

from escarmouche.common.explained import Explained
from escarmouche.common.language import Message


def phase_step(initiative: int, attacks: int) -> int:
    return -(-max(0, initiative) // attacks)


@lru_cache(maxsize=1_024)
def attack_phases(initiative: int, attacks: int) -> tuple[int, ...]:
    """When each attack falls in the round: I 65 with 3 attacks acts at 65, 43 and 21.

    There are always as many phases as attacks, even at or below 0.
    """
    first = max(0, initiative)
    return tuple(first - done * phase_step(first, attacks) for done in range(attacks))


def explained_phases(initiative: int, attacks: int) -> Explained[tuple[int, ...]]:
    if not attacks:
        return Explained((), (Message("No attack, so no phase."),))
    step = Message(
        "I {i} ÷ A {a}, rounded up: one phase every {step}, starting at {i}",
        i=max(0, initiative),
        a=attacks,
        step=phase_step(initiative, attacks),
    )
    return Explained(attack_phases(initiative, attacks), (step,))
