"""How many opponents a fighter can face."""

from escarmouche.common.explained import Explained
from escarmouche.common.language import Message

MOST_ATTACKS_OF_A_CHARACTER = 4


def max_opponents(attacks: int) -> Explained[int]:
    return Explained(
        attacks + 1,
        (
            Message("A {a} + 1 = {count}", a=attacks, count=attacks + 1),
            Message("Only the five squares in front and on the flanks can be faced."),
            Message("Other attackers cannot be parried or dodged, and deal double damage."),
        ),
    )
