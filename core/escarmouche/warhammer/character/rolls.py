"""The record of a test."""

import datetime
from collections.abc import Mapping
from random import Random

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.rolls import Roll
from escarmouche.warhammer.character.picks import D100
from escarmouche.warhammer.character.score_tests import ScoreTest, figure_for, passes, score_tests
from escarmouche.warhammer.character.sheet import Sheet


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


def group_test(
    sheets: Mapping[str, Sheet], test: str, modifier: int, figure: int | None, random: Random
) -> dict[str, Roll]:
    """`figure` is the game master's, for the tests that need one."""
    if not sheets:
        raise InputError(Message("Select who is to take it."))
    if figure is None and (name := figure_for(test)):
        raise InputError(Message("Type this first: {name}.", name=name))
    now, results = datetime.datetime.now(), {}
    for key, sheet in sheets.items():
        taken = score_tests(sheet, modifier, figures={test: figure or 0})[test]
        results[key] = judged(taken, sum(D100.roll(random)), now, sheet.character.name)
    return results
