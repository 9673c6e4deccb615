"""What the fights of the three games have in common: questions, their dice, and playing on."""

from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.play import events as battle
from escarmouche.alterrag.play.record import Battle
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.record import begun
from support.battles import TROOP
from support.builders import army, line, unit
from support.fights import encounter, fighter


def warhammer(user):
    defender = fighter("B", 0, 0, "S", options={"defence": "ask"})
    user.bring(begun(encounter(fighter("A", 0, 1, ws=100, i=50), defender)))
    return lambda: user.editor.perform(do.Attack("A", "B"))


def bloodlust(user):
    def until_a_question():
        while not user.editor.prompt.question:
            user.press("F5")

    user.open("Ambush at the ford")
    return until_a_question


def alterrag(user):
    user.bring(Battle(name="Ford", armies=(army(unit(line(replace(TROOP, aim=9), 10))),) * 2))
    return lambda: user.editor.perform(battle.Volley(target=1))


@pytest.mark.parametrize("game", [warhammer, bloodlust, alterrag])
def test_a_question_keeps_its_dice_through_a_cancel_and_a_restart(user, game):
    def asked():
        return user.editor.prompt.text.text(), user.editor.prompt.context.text()

    act = game(user)
    user.editor.random = Random(1)
    act()
    first, turns = asked(), user.document.turns
    user.press("Esc")
    assert not user.editor.prompt.isVisible()
    user.editor.random = None  # which fails if any die is rolled again
    act()
    assert asked() == first
    user.restart()
    assert (user.editor.prompt.isVisible(), asked(), user.document.turns) == (True, first, turns)
    user.press("Esc")
    user.restart()
    assert not user.editor.prompt.isVisible()
    user.editor.random = None
    act()
    assert asked() == first


def test_a_bloodlust_round_plays_on_through_its_questions_and_one_undo_takes_it_back(user):
    user.open("Ambush at the ford")
    user.editor.random, before = Random(1), user.document
    user.press("Shift+F5")
    while user.editor.prompt.isVisible():
        user.press("Return")
    assert (user.editor.state.round, user.editor.state.phase) == (2, 0)
    user.press("Ctrl+Z")
    assert user.document == before


def test_a_battle_plays_on_from_its_button(user):
    alterrag(user)
    for _ in range(3):
        user.click("Play on to the next decision")
    assert (user.editor.state.turn, user.editor.state.phase) == (2, "tactics")
