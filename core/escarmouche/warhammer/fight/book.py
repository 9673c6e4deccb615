"""The figures that no source gives, and that the game master reads once from his own book."""

from typing import NamedTuple

from escarmouche.common.language import Message
from escarmouche.common.referee import Referee

TOPIC = "book"


class Figure(NamedTuple):
    name: Message
    question: Message
    low: int
    high: int


FIGURES = {
    "stun-rounds": Figure(
        Message("Rounds stunned"),
        Message("For how many rounds is a stunned fighter helpless? This is asked only once."),
        1,
        999,
    ),
    "grapple-penalty": Figure(
        Message("Penalty to grapple"),
        Message("How much WS does grappling cost without Wrestling? This is asked only once."),
        0,
        100,
    ),
    "grapple-escape": Figure(
        Message("Chance to break free"),
        Message(
            "What is the chance in 100 to break free of a hold? Type 0 for a test of Strength. "
            "This is asked only once."
        ),
        0,
        100,
    ),
}


def look_up(referee: Referee, key: str) -> int:
    figure = FIGURES[key]
    return referee.look_up(TOPIC, key, figure.question, figure.low, figure.high)
