"""The record of a test or a free roll."""

import datetime

from escarmouche.common.dice import Dice, Faces
from escarmouche.common.language import tr
from escarmouche.common.values import Value
from escarmouche.warhammer.character.score_tests import ScoreTest, passes


class Roll(Value, frozen=True, kw_only=True):
    """In the words of the moment. `passed` is None for dice that were no test."""

    when: datetime.datetime
    text: str
    sums: str = ""
    passed: bool | None = None


def judged(test: ScoreTest, roll: int, when: datetime.datetime, who: str = "") -> Roll:
    is_passed = passes(roll, test.chance.value)
    name = f"{who}, {test.name}" if who else test.name
    values = {"name": name, "roll": roll, "chance": test.chance.value}
    if is_passed:
        text = tr("{name}: passed, {roll} against {chance}", **values)
    else:
        text = tr("{name}: failed, {roll} against {chance}", **values)
    return Roll(
        when=when, text=text, sums=" · ".join(map(str, test.chance.steps)), passed=is_passed
    )


def free_roll(dice: Dice, faces: Faces, when: datetime.datetime) -> Roll:
    sums = " + ".join(map(str, faces)) if len(faces) > 1 or dice.bonus else ""
    return Roll(when=when, text=f"{dice} = {dice.total(faces)}", sums=sums)
